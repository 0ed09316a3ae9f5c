// Tells a fault of the code from a lack of this machine's.
"use strict";

/** Built-in functions, by the version of Node.js that brought them. */
const LATER_FUNCTIONS = {
  17: "structuredClone",
  18: "findLast|findLastIndex",
  20: "toSorted|toReversed|toSpliced|with",
  21: "groupBy",
  22:
    "union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom|" +
    "withResolvers|(keys|values|entries)\\(\\.\\.\\.\\)\\.(map|filter|reduce|some|every|find|forEach|toArray|take|drop)",
};

/** Why an error is no verdict, or `undefined` if it is one. */
function gapBehind(error) {
  const cause = String(error?.message).split("\n")[0];
  if (/MODULE_NOT_FOUND$/.test(error?.code)) return `${cause}: install it with npm`;
  const major = parseInt(process.versions.node);
  const lacks = ([version, names]) => major < version && RegExp(`\\b(${names}) is not (a function|defined)`).test(cause);
  const [needed] = Object.entries(LATER_FUNCTIONS).find(lacks) ?? [];
  return needed && `${cause} in Node.js ${major}: use --interpreter with Node.js ${needed} or later`;
}

module.exports = { gapBehind };
