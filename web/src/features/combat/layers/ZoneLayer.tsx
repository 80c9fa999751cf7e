import { computed } from "@preact/signals";
import { attackPreview, attackOptions } from "../aiming";
import { pendingAction, nextPick } from "../pendingAction";
import type { Hex, Pick, Point } from "../../../wire";
import { centre, hexAt, hexPath, outline, polyline } from "../../../map/geometry/hexes";
import { shownTable } from "../../../map/playback";
import { placeOf, pointedAt } from "../../../map/hitTest";
import { isOnShownStorey } from "../../../map/shownStorey";
import { spotOf } from "../../../map/tokenSpots";

const walls = computed(() => shownTable.value.map.walls);
const forceWalls = computed(() =>
  Object.values(walls.value)
    .filter(({ material }) => material === "force_wall")
    .filter(isOnShownStorey),
);

function Zone({ hexes, kind }: { hexes: Hex[]; kind: string }) {
  return (
    <g class={`zone ${kind}`}>
      <path class="inside" d={hexes.map((hex) => hexPath(hex)).join("")} />
      <path class="edge" d={outline(hexes)} />
    </g>
  );
}

/** Draws threatened hexes, the area of an attack, and whatever has been picked for a command. */
export function ZoneLayer() {
  const aim = attackPreview.value?.aim;
  const threatened = Object.values(shownTable.value.tokens)
    .filter(isOnShownStorey)
    .flatMap(({ zone }) => zone);
  return (
    <g>
      <Zone hexes={threatened} kind="threat" />
      <Zone hexes={aim?.area ?? shownTable.value.waiting?.area ?? []} kind="area" />
      <Zone hexes={(nextPick.value ?? aim?.pick)?.among ?? []} kind="open" />
      {forceWalls.value.map(({ id, from, to }) => (
        <path key={id} class="force-wall" d={polyline([from, to])} />
      ))}
      {aim && aim.run.length > 0 && <path class="route" d={polyline(aim.run.map(centre))} />}
      {aim?.caught.map((id) => (
        <Ring key={id} id={id} />
      ))}
      {aim?.pick && <Picked pick={aim.pick} value={attackOptions.value[aim.pick.key]} />}
      {pendingAction.value?.offer.picks.map((pick) => (
        <Picked key={pick.key} pick={pick} value={pendingAction.value?.values[pick.key]} />
      ))}
      {nextPick.value?.kind === "hex" && <NextHex />}
    </g>
  );
}

function Ring({ id }: { id: string }) {
  const spot = spotOf(id);
  const at = placeOf(id);
  if (!at) return null;
  const [cx, cy] = spot?.point ?? centre(at);
  return (
    <circle
      class="caught"
      {...{ cx, cy }}
      r={(spot ? spot.token.size * spot.scale : 1) / 2 + 0.1}
    />
  );
}

function NextHex() {
  return pointedAt.value && <path class="brushed" d={hexPath(hexAt(pointedAt.value))} />;
}

function Picked({ pick, value }: { pick: Pick; value: unknown }) {
  const values = value == null ? [] : pick.many ? (value as unknown[]) : [value];
  return (
    <>
      {values.map((each, index) => {
        if (pick.kind === "token") return <Ring key={index} id={each as string} />;
        if (pick.kind === "hex")
          return <path key={index} class="brushed" d={hexPath(each as Hex)} />;
        return (
          <path
            key={index}
            class="force-wall"
            d={polyline([each as Point, pointedAt.value ?? (each as Point)])}
          />
        );
      })}
    </>
  );
}
