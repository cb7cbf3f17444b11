// Whoever changes a day or a time means to have working hours.
import { delegate, find } from "../dom.js";

delegate("input", ".working-hours :is([name=days], [type=time])", () => {
  find(document, "[name=has_hours]", "input").checked = true;
});
