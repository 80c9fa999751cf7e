import { Image, ImagePlus } from "lucide-preact";
import { send } from "../../state/commands";
import { PICTURE_FILES, uploadPicture } from "../../state/notebookApi";
import { FileButton } from "../../ui/controls";
import { oneAtATime } from "../../ui/doubleClicks";
import { showError } from "../../ui/toasts";

const addScene = oneAtATime(() => send({ do: "add_scene", title: "A new scene" }));

export const AddSceneButton = () => (
  <button onClick={() => void addScene()}>
    <Image /> A scene, with no map
  </button>
);

/** Chooses the picture of the scene with this map id. */
export function ScenePictureButton({ id }: { id: string }) {
  const choose = ([file]: File[]) =>
    uploadPicture(file!).then(
      (picture) => send({ do: "set_scene", target: id, picture }),
      showError,
    );
  return (
    <FileButton accept={PICTURE_FILES} onFiles={choose}>
      <ImagePlus /> Picture
    </FileButton>
  );
}
