// Which comes first: a timeout of 0, or an immediate?

setTimeout(() => console.log("timeout"), 0);
setImmediate(() => console.log("immediate"));
Promise.resolve().then(() => console.log("promise"));
process.nextTick(() => console.log("tick"));
console.log("script");

// expect node exact busy outcomes: "script\ntick\npromise\nimmediate\ntimeout\n",
//   "script\ntick\npromise\ntimeout\nimmediate\n"
