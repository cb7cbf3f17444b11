import { live } from "../live.js";
import { loadPageNextTime } from "../router.js";

/** A tab outlives a release. The scripts' addresses change with each, so this one's is then gone. */
export function noticeUpgrades() {
  let connectedBefore = false;
  live.on("ready", async () => {
    if (!connectedBefore) return void (connectedBefore = true);
    const reply = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(
      () => {},
    );
    if (reply?.status === 404) loadPageNextTime();
  });
}
