import { FightOverBanner } from "../../features/combat/FightOverBanner";
import { InviteBanners } from "../../features/invite/InviteBanners";
import { UnplacedBanner } from "../../features/roster/UnplacedBanner";
import { isReplaying } from "../../state/view";

/** The banners that only a GM loads. */
export const GmBanners = () => (
  <>
    <InviteBanners />
    {!isReplaying.value && (
      <>
        <UnplacedBanner />
        <FightOverBanner />
      </>
    )}
  </>
);
