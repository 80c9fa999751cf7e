import { useEffect, useState } from "preact/hooks";
import { centre } from "../../map/geometry/hexes";
import { connectionStatus } from "../../state/connection";
import { actorId } from "../../state/focus";
import { loadPicture } from "../../state/notebookApi";
import { isGm, isReplaying, table } from "../../state/view";
import { Emblem } from "../../ui/Emblem";
import { clickAt } from "../input/gestures";
import { ScenePictureButton } from "./SceneButtons";
import "./scenes.css";

/** Covers the map with a scene's picture and title, and a row of those who are there. */
export function SceneView({ picture }: { picture: string | null }) {
  const { map_id, map_title, tokens } = table.value;
  const [loaded, setLoaded] = useState<{ picture: string; url: string }>();
  useEffect(() => {
    let isWanted = true;
    // After a failure the title stands alone, and it is tried again on reconnecting.
    if (picture)
      loadPicture(picture).then((url) => isWanted && setLoaded({ picture, url }), String);
    return () => void (isWanted = false);
  }, [picture, connectionStatus.value]);
  return (
    <section class="scene" aria-label="Scene">
      <figure>
        {loaded?.picture === picture && <img src={loaded.url} alt="" />}
        <figcaption>{map_title}</figcaption>
        {!picture && isGm.value && !isReplaying.value && (
          <p class="row">
            <ScenePictureButton id={map_id} /> <small>You can rename this scene in Maps.</small>
          </p>
        )}
      </figure>
      <ul aria-label="Who is here">
        {Object.values(tokens).map((token) => (
          <li key={token.id}>
            <button
              class={token.hidden ? "plain hidden" : "plain"}
              aria-pressed={token.id === actorId.value}
              onClick={() => clickAt(centre(token.at))}
            >
              <Emblem of={token} /> {token.name} {token.hidden && <small>hidden</small>}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
