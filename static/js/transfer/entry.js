import { delegate } from "../dom.js";

delegate("click", "[data-action=webhooks]", async () => (await import("./webhooks.js")).openWebhooks());
