import { signal } from "@preact/signals";
import { Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { ask, isBusy, liveQuery, send, waitsWhileBusy } from "../../state/commands";
import { Dialog, Stepper } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import type { PartyMember } from "../../wire";

const isOpen = signal(false);
const party = liveQuery(
  () => isOpen.value || null,
  () => ask({ do: "experience" }),
);

/** Lets the GM award experience, and take an award back. */
export function ExperienceDialog({ onClose }: { onClose: () => void }) {
  const [points, setPoints] = useState(1);
  const [reason, setReason] = useState("");
  const [ticked, setTicked] = useState<Record<string, boolean>>({});
  useEffect(() => {
    isOpen.value = true;
    return () => void (isOpen.value = false);
  }, []);
  const reply = party.value?.answer;
  const { characters = [], awards = [] } = reply?.ok ? reply.result : {};
  const isChosen = (each: PartyMember) => lookUp(ticked, each.id) ?? each.is_in_party;
  const targets = characters.filter(isChosen).map(({ id }) => id);

  async function award(event: Event) {
    event.preventDefault();
    if (isBusy.value) return;
    if (await send({ do: "award_experience", points, targets, reason })) setReason("");
  }
  return (
    <Dialog title="Experience" class="experience" onClose={onClose}>
      {reply && !characters.length && (
        <p class="hint">{reply.ok ? "No player has a character yet." : reply.error}</p>
      )}
      {characters.length > 0 && (
        <table>
          <thead>
            <tr>
              {["Character", "Earned", "Spent", "Left"].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {characters.map((each) => (
              <tr key={each.id}>
                <th scope="row">
                  <label class="switch">
                    <input
                      type="checkbox"
                      checked={isChosen(each)}
                      onChange={() => setTicked({ ...ticked, [each.id]: !isChosen(each) })}
                    />{" "}
                    {each.name}
                  </label>
                </th>
                <td>{each.experience.earned}</td>
                <td>{each.experience.spent}</td>
                <td>{each.experience.left}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <form class="row" onSubmit={(event) => void award(event)}>
        <Stepper label="Points each" min={1} value={points} onChange={setPoints} />
        <input
          class="grow"
          aria-label="What for"
          placeholder="What for? Everyone reads it"
          maxLength={100}
          value={reason}
          onInput={(event) => setReason(event.currentTarget.value)}
        />
        <button class="primary" disabled={!targets.length} {...waitsWhileBusy()}>
          Award
        </button>
      </form>
      {awards.length > 0 && <h3>Latest awards</h3>}
      <ul aria-label="Latest awards">
        {awards.map(({ seq, points, reason, characters }) => (
          <li key={seq} class="row">
            <span class="grow">
              {points} to {Object.values(characters).join(", ")} <small>{reason}</small>
            </span>
            <button onClick={() => void send({ do: "take_back_award", seq })}>
              <Undo2 /> Take back
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
