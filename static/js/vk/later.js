// Sending an answer at a typed time.
import { gettext, interpolate } from "../i18n.js";
import { formatDateTime, timeZone } from "../time.js";
import { toast } from "../toast.js";

export const timeExample = () =>
  interpolate(gettext("For example “tomorrow 9:00” (%(zone)s). Leave it empty to send now."), {
    zone: timeZone,
  });

/** @param {string} sendAt */
export const confirmScheduled = (sendAt) =>
  toast(
    interpolate(gettext("It goes to VK at this time: %(time)s"), { time: formatDateTime(sendAt) }),
  );
