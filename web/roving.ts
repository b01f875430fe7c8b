// The page shares this with the report, whose code the command holds as plain JavaScript.
export { oneTabStop } from "./report/roving.js";
