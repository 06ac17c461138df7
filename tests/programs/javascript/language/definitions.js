// Defining members where that can fail, and the order in which a place is evaluated.
function attempt(work) {
  try {
    console.log(work());
  } catch (error) {
    console.log(error.name);
  }
}
class Frozen {
  constructor() {
    Object.freeze(this);
  }
}
attempt(() => new (class extends Frozen { field = 1; })());
attempt(() => class { static ["proto" + "type"]() {} });
attempt(() => `${class { static   async go() {} }.go}`);

const key = { toString: () => (console.log("key"), "a") };
attempt(() => (null[key] += 1));
attempt(() => undefined[key]);
attempt(() => (null[key] = 1));
const object = { change() { return (super[(Object.setPrototypeOf(this, { a: 10 }), "a")] += 1); } };
attempt(() => Object.setPrototypeOf(object, { a: 1 }).change());
const reader = { read() { return super[(Object.setPrototypeOf(this, { a: 10 }), "a")]; } };
attempt(() => Object.setPrototypeOf(reader, { a: 1 }).read());

const holes = Object.setPrototypeOf([0, , 2], Object.create(Array.prototype, { 1: { value: "inherited", writable: true } }));
holes.shift();
console.log(holes[0], Object.keys(holes));
console.log(Object.getOwnPropertyDescriptor(Function.prototype, Symbol.hasInstance).configurable);
