import type { ComponentChildren } from "preact";
import logo from "../../ui/logo.svg";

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
