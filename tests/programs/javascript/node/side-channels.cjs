// The environment holds only text, and making text for standard error can run the program's code.
const EventEmitter = require("events");
const { inspect } = require("util");

process.env.RETRIES = 3;
console.log(typeof process.env.RETRIES, process.env.RETRIES + 1);

console.error("%s", { toString: () => console.log("converted") });
console.warn({ [inspect.custom]: () => console.log("inspected") });

function Job() {
  EventEmitter.call(this);
}
Object.setPrototypeOf(Job.prototype, EventEmitter.prototype);
console.log(Object.keys(new Job()), new Job(), new EventEmitter());
