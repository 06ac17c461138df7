// Every digit of an inexact result is V8's. Each line sums the last digits of many results.
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const functions = {
  sin: () => Math.sin((random() - 0.5) * 10 ** (random() * 8 - 2)),
  cos: () => Math.cos((random() - 0.5) * 10 ** (random() * 8 - 2)),
  quarters: () => Math.sin(Math.floor(random() * 200) * (Math.PI / 2)) * 1e16 + Math.cos(Math.floor(random() * 200) * (Math.PI / 2)),
  log: () => Math.log(random() * 10 ** (random() * 20 - 10)),
  nearOne: () => Math.log(1 + (random() - 0.5) * 1e-5),
  log1p: () => Math.log1p((random() - 0.3) * 10 ** (random() * 12 - 9)),
  log10: () => Math.log10(random() * 10 ** (random() * 20 - 10)),
  pow: () => (random() * 20) ** (random() * 40 - 20),
  whole: () => Math.floor(random() * 40 - 20) ** Math.floor(random() * 80 - 40),
  compound: () => (1 + random() * 1e-10) ** (random() * 1e11),
};
for (const [name, draw] of Object.entries(functions)) {
  let sum = 0;
  for (let count = 0; count < 100; count++) sum += +`${draw()}`.split("e")[0].replace(/\D/g, "").slice(-3);
  console.log(name, sum);
}
console.log(10 ** 308, 10 ** -5, 5 ** -4, 2 ** -1074, 2 ** 0.5, (-8) ** (1 / 3), (-2) ** 3, 0 ** -1);
console.log(Math.sin(-0), Math.cos(0), Math.sin(Math.PI), Math.cos(Math.PI / 2), Math.sin(Infinity));
console.log(Math.log(1), Math.log(0), Math.log(-1), Math.log(5e-324), Math.log10(1), Math.log10(1000), Math.log10(0.001));
