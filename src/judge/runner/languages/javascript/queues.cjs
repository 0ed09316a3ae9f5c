// Stands in for the queues of datastructures-js, where they are not installed.
"use strict";

class Container {
  isEmpty() { return this.size() === 0; }
  push(...entry) { return this.enqueue(...entry); }
  pop() { return this.dequeue(); }
  *[Symbol.iterator]() { while (!this.isEmpty()) yield this.dequeue(); }
}

class Queue extends Container {
  #items = new Map();
  #first = 0;

  constructor(items) {
    super();
    if (Array.isArray(items)) for (const item of items) this.pushBack(item);
  }

  static fromArray(items) { return new this(items); }
  contains(wanted) { return this.toArray().some((item) => (typeof wanted === "function" ? wanted(item) : item === wanted)); }
  clone() { return new Queue(this.toArray()); }
  size() { return this.#items.size; }
  front() { return this.#at(0); }
  back() { return this.#at(this.size() - 1); }
  clear() { this.#items.clear(); }
  toArray() { return Array.from({ length: this.size() }, (_, index) => this.#at(index)); }
  enqueue(item) { return this.pushBack(item); }
  dequeue() { return this.popFront(); }
  pushBack(item) { return this.#put(this.#first + this.size(), item); }
  pushFront(item) { return this.#put(--this.#first, item); }
  popFront() { return this.#take(this.#first++); }
  popBack() { return this.#take(this.#first + this.size() - 1); }
  #at(index) { return this.#items.get(this.#first + index) ?? null; }

  #put(key, item) {
    this.#items.set(key, item);
    return this;
  }

  #take(key) {
    const item = this.#items.get(key) ?? null;
    this.#items.delete(key);
    return item;
  }
}

class PriorityQueue extends Container {
  #heap;
  #compare;

  constructor(order, items) {
    super();
    this.#compare = order.compare ?? order;
    this.#heap = Array.isArray(items) ? items : [];
    this.fix();
  }

  static fromArray(items, order) { return new this(order, items); }
  size() { return this.#heap.length; }
  front() { return this.#heap[0] ?? null; }
  back() { return this.toArray().pop() ?? null; }
  clear() { this.#heap = []; }
  toArray() { return [...this.#heap].sort(this.#compare); }

  /** Takes items out and puts them back, since that changes which of equal ones comes first. */
  contains(test) {
    const taken = [];
    let found = false;
    for (const item of this) {
      taken.push(item);
      found = Boolean(test(item));
      if (found) break;
    }
    for (const item of taken) this.#insert(item);
    return found;
  }

  fix() {
    for (let at = (this.#heap.length >> 1) - 1; at >= 0; at--) this.#sink(at, this.#heap[at]);
    return this;
  }

  remove(test) {
    const removed = [];
    for (const item of [...this]) {
      if (test(item)) removed.push(item);
      else this.#insert(item);
    }
    return removed;
  }

  enqueue(item) { return this.#insert(item); }

  dequeue() {
    const [first, last] = [this.front(), this.#heap.pop()];
    if (this.#heap.length > 0) this.#sink(0, last);
    return first;
  }

  #insert(item) {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && this.#compare(heap[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = item;
    return this;
  }

  #sink(at, item) {
    const heap = this.#heap;
    for (let child = 2 * at + 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.#compare(item, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    heap[at] = item;
  }
}

/**
 * Takes a function that gives an item's priority. In version 5, the priority comes from
 * `{ priority }` or beside each item, and items come back as `{ element, priority }`.
 */
const byPriority = (sign) =>
  class extends PriorityQueue {
    #priority;

    constructor(options, items) {
      const key = (item) => {
        if (item instanceof Prioritised) return item.priority;
        return typeof options === "function" ? options(item) : item;
      };
      super(options?.compare ?? ((a, b) => (key(a) > key(b) ? sign : key(a) < key(b) ? -sign : 0)), items);
      this.#priority = options?.priority;
    }

    static from(entries) { return [...entries].reduce((all, entry) => all.enqueue(...entry), new this()); }

    enqueue(item, priority = this.#priority?.(item)) {
      return super.enqueue(priority === undefined ? item : new Prioritised(item, priority));
    }
  };

class Prioritised {
  constructor(element, priority) {
    Object.assign(this, { element, priority });
  }
}

module.exports = {
  Queue,
  Deque: Queue,
  PriorityQueue,
  MinPriorityQueue: byPriority(1),
  MaxPriorityQueue: byPriority(-1),
};
