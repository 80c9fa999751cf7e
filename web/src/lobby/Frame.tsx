import { ArrowRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { type KnownSeat, linkTo } from "../api";
import logo from "../parts/logo.svg";

export function Frame({ children, narrow }: { children: ComponentChildren; narrow?: boolean }) {
  return (
    <main class={narrow ? "lobby narrow" : "lobby"}>
      <header class="brand">
        <img src={logo} alt="" />
        Hexfall
      </header>
      {children}
      <footer>Hexfall is unofficial, and no substitute for the rulebooks.</footer>
    </main>
  );
}

export function KnownSeats({ seats }: { seats: KnownSeat[] }) {
  return (
    <ul class="listing">
      {seats.map(({ key, title, name }) => (
        <li key={key}>
          <a href={linkTo(key)}>
            <strong>{title}</strong>
            <span>Carry on as {name}</span>
            <ArrowRight />
          </a>
        </li>
      ))}
    </ul>
  );
}
