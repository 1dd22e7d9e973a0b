// Errors in plain words. The protocol's name the parameter at fault, which a person never sees.

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/^saved: missing field [`"](\w+)[`"].*/s, 'this is no saved game or replay: it has no "$1"'],
  [/^saved\.scenario:\d+:\d+: /, "its scenario is damaged: "],
  [/^saved\.submissions\[\d+\]: /, "it holds orders that cannot be played: "],
  [/^saved\.(turn|outcome): .*/s, "it has been changed or cut off: its orders lead to another $1"],
  [/^saved[\w.[\]]*: /, "this saved game cannot be read: "],
  [/^text:(\d+):\d+: /, "line $1: "],
  [/^(text|bytes|params|agent|scenario|id): /, ""],
];

/** @param {unknown} error */
export function plainly(error) {
  if (error instanceof SyntaxError)
    return "this is not a whole JSON file; it may have been cut off";
  const message = error instanceof Error ? error.message : String(error);
  const [pattern, words] = REWORDINGS.find(([pattern]) => pattern.test(message)) ?? ["", ""];
  return message.replace(pattern, words);
}
