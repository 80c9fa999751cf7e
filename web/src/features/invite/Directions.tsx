/** Tells the GM what to do, if anything, before a link will work for their friends. */
import { Chip } from "../../ui/controls";
import {
  chosenAudience,
  typedAddresses,
  typedOrigin,
  networkOrigins,
  linkOrigin,
  ownAudience,
  serverAddresses,
} from "./address";

const setTypedAddress = (text: string) =>
  (typedAddresses.value = { ...typedAddresses.value, [chosenAudience.value]: text });

export function AudiencePicker() {
  if (ownAudience === "internet") return null;
  const choices = { network: "On my network", internet: "On the internet" } as const;
  return (
    <div class="whereabouts" role="group" aria-label="Where your friends are">
      <span>My friends are</span>
      {(["network", "internet"] as const).map((where) => (
        <Chip
          key={where}
          on={chosenAudience.value === where}
          onClick={() => (chosenAudience.value = where)}
        >
          {choices[where]}
        </Chip>
      ))}
    </div>
  );
}

export function Directions() {
  if (ownAudience === "internet" || !serverAddresses.value) return null;
  if (chosenAudience.value === "internet") return <TunnelSteps />;
  if (ownAudience === "network") return null;
  if (!serverAddresses.value.is_open) return <ListenOnNetworkSteps />;
  return networkOrigins.value.length ? <Troubleshooting /> : <UnknownAddressSteps />;
}

function ListenOnNetworkSteps() {
  const port = serverAddresses.value!.port;
  const options = `--host 0.0.0.0${port === 8000 ? "" : ` --port ${port}`}`;
  const [likely] = networkOrigins.value;
  return (
    <section class="directions" aria-label="What to do">
      <strong>Hexfall is not listening to your network yet.</strong>
      <ol>
        <li>Press Ctrl+C in the terminal where it runs. Nothing is lost.</li>
        <li>
          Start it again like this, with any other options that you gave it:
          <code>hexfall serve {options}</code>
          or, if you use make:
          <code>make run ARGS="{options}"</code>
        </li>
        <li>
          Come back here. The link will change {likely ? `to ${likely}` : "by itself"}, with a QR
          code for phones.
        </li>
      </ol>
    </section>
  );
}

function Troubleshooting() {
  return (
    <details class="directions">
      <summary>If the link does not open for them</summary>
      <ol>
        <li>Check that they are on the same Wi-Fi as this computer, and not on a guest network.</li>
        <li>Let TCP port {serverAddresses.value!.port} through this computer's firewall.</li>
        {networkOrigins.value.length > 1 && (
          <li>
            Try another of this computer's addresses:
            <span class="chips">
              {networkOrigins.value.map((each) => (
                <Chip
                  key={each}
                  on={each === linkOrigin.value}
                  onClick={() => setTypedAddress(each)}
                >
                  {new URL(each).hostname}
                </Chip>
              ))}
            </span>
          </li>
        )}
      </ol>
    </details>
  );
}

function UnknownAddressSteps() {
  return (
    <section class="directions" aria-label="What to do">
      <strong>Hexfall cannot tell this computer's address on your network.</strong>
      <ol>
        <li>Join the network, and find the address in this computer's network settings.</li>
        <li>If Hexfall is in a container, publish its port on that address.</li>
        <li>
          <AddressField label="Type it here, with the port:" example="192.168.1.20:8000" />
        </li>
      </ol>
    </section>
  );
}

function TunnelSteps() {
  return (
    <section class="directions" aria-label="What to do">
      <strong>Give Hexfall a public HTTPS address, with a tunnel.</strong>
      <ol>
        <li>
          Install a tunnel program, such as Cloudflare's cloudflared. Leave Hexfall running, and in
          a second terminal run:
          <code>cloudflared tunnel --url {location.origin}</code>
        </li>
        <li>
          <AddressField
            label="Paste the address that it prints:"
            example="https://some-words.trycloudflare.com"
          />
        </li>
        <li>Send the link below, and keep both programs running while you play.</li>
      </ol>
      <small>
        For an address that lasts, see “Behind a proxy” in the manual's page on hosting.
      </small>
    </section>
  );
}

function AddressField({ label, example }: { label: string; example: string }) {
  const text = typedAddresses.value[chosenAudience.value];
  const isWrong = !!text.trim() && !typedOrigin.value;
  return (
    <label>
      {label}
      <input
        inputMode="url"
        spellcheck={false}
        placeholder={example}
        aria-invalid={isWrong}
        value={text}
        onInput={(event) => setTypedAddress(event.currentTarget.value)}
      />
      {isWrong && <span class="problem">That is not a web address.</span>}
    </label>
  );
}
