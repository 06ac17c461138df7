// `Math`.

import * as kernel from "../kernel.js";
import { taking } from "./coercion.ts";
import { random } from "./random.ts";

function absolute(number: number): number {
  return number <= 0 ? 0 - number : number;
}

/** The greatest, or with a sign of -1 the least. */
function extreme(values: any[], sign: number): number {
  let best = -Infinity;
  for (const value of values) {
    const number = sign * +value;
    if (number > best || number !== number || (number === best && 1 / number > 0)) best = number;
  }
  return sign * best;
}

function max(...values: any[]): number {
  return extreme(values, 1);
}

function min(...values: any[]): number {
  return extreme(values, -1);
}

/** It is rounded as in V8, which scales by the largest and makes up for what each addition loses. */
function hypot(...values: any[]): number {
  const sizes: number[] = [];
  for (const value of values) kernel.push(sizes, absolute(+value));
  for (const size of sizes) if (size === Infinity) return size;
  const largest = extreme(sizes, 1);
  if (largest <= 0) return 0;
  let sum = 0;
  let lost = 0;
  for (const size of sizes) {
    const term = (size / largest) * (size / largest) - lost;
    lost = sum + term - sum - term;
    sum += term;
  }
  return kernel.math("sqrt", sum) * largest;
}

class Members {
  static _lacks = "acosh asinh atanh cosh sinh tanh";
  static readonly [Symbol.toStringTag] = "Math";
  static readonly E = 2.718281828459045;
  static readonly LN10 = 2.302585092994046;
  static readonly LN2 = 0.6931471805599453;
  static readonly LOG10E = 0.4342944819032518;
  static readonly LOG2E = 1.4426950408889634;
  static readonly PI = 3.141592653589793;
  static readonly SQRT1_2 = 0.7071067811865476;
  static readonly SQRT2 = 1.4142135623730951;
  static hypot = taking(2, hypot);
  static max = taking(2, max);
  static min = taking(2, min);
  static random = random;

  static abs(value: any): number {
    return absolute(+value);
  }

  static sign(value: any): number {
    const number = +value;
    return number > 0 ? 1 : number < 0 ? -1 : number;
  }

  static round(value: any): number {
    const number = +value;
    const above = kernel.math("ceil", number);
    return above - 0.5 > number ? above - 1 : above;
  }

  static pow(base: any, exponent: any): number {
    return (+base) ** +exponent;
  }

  static imul(left: any, right: any): number {
    const first = +left | 0;
    const second = +right | 0;
    return ((((first >> 16) * second) << 16) + (first & 0xffff) * second) | 0;
  }

  static clz32(value: any): number {
    let count = 32;
    for (let bits = +value >>> 0; bits !== 0; bits >>>= 1) count--;
    return count;
  }

  static atan2(y: any, x: any): number {
    return kernel.math("atan2", +y, +x);
  }

  static floor(value: any): number {
    return kernel.math("floor", +value);
  }

  static ceil(value: any): number {
    return kernel.math("ceil", +value);
  }

  static trunc(value: any): number {
    return kernel.math("trunc", +value);
  }

  static sqrt(value: any): number {
    return kernel.math("sqrt", +value);
  }

  static cbrt(value: any): number {
    const number = +value;
    const root = kernel.math("cbrt", number);
    // V8 often rounds any other root differently.
    return root % 1 === 0 || root - root !== 0 ? root : kernel.refuse("a cube root that is not whole");
  }

  static fround(value: any): number {
    return kernel.math("fround", +value);
  }

  static exp(value: any): number {
    return kernel.math("exp", +value);
  }

  static expm1(value: any): number {
    return kernel.math("expm1", +value);
  }

  static log(value: any): number {
    return kernel.math("log", +value);
  }

  static log2(value: any): number {
    return kernel.math("log2", +value);
  }

  static log10(value: any): number {
    return kernel.math("log10", +value);
  }

  static log1p(value: any): number {
    return kernel.math("log1p", +value);
  }

  static sin(value: any): number {
    return kernel.math("sin", +value);
  }

  static cos(value: any): number {
    return kernel.math("cos", +value);
  }

  static tan(value: any): number {
    return kernel.math("tan", +value);
  }

  static asin(value: any): number {
    return kernel.math("asin", +value);
  }

  static acos(value: any): number {
    return kernel.math("acos", +value);
  }

  static atan(value: any): number {
    return kernel.math("atan", +value);
  }
}

export const Math_: any = kernel.statics(Members);
