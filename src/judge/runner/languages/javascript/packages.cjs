// The packages that LeetCode gives a solution: the real ones where they are installed.
"use strict";

const path = require("path");
const queues = require("./queues.cjs");

const SCOPE = "@datastructures-js/";
const CLASSES = {
  queue: ["Queue"],
  deque: ["Deque"],
  "priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  heap: ["Heap", "MinHeap", "MaxHeap"],
  stack: ["Stack"],
  set: ["EnhancedSet"],
  "linked-list": ["LinkedList", "DoublyLinkedList"],
  "binary-search-tree": ["BinarySearchTree", "AvlTree"],
  graph: ["Graph", "DirectedGraph"],
  trie: ["Trie"],
};
const WITH_STAND_IN = ["queue", "deque", "priority-queue"].map((name) => SCOPE + name);
// Beside the user's file, or where `npm install --global` puts them. NODE_PATH is always searched.
const paths = [process.env.BOARDPROOF_ORIGIN, path.join(process.execPath, "../../lib")];

function load(name) {
  try {
    return require(require.resolve(name, { paths }));
  } catch (error) {
    if (error.code === "MODULE_NOT_FOUND" && WITH_STAND_IN.includes(name)) return queues;
    throw error;
  }
}

/** How to get each name that needs no import. */
const GLOBALS = { _: () => load("lodash") };
for (const [name, classes] of Object.entries(CLASSES)) {
  for (const each of classes) GLOBALS[each] = () => load(SCOPE + name)[each];
}

module.exports = { GLOBALS, load };
