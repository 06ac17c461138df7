// `util`.

import * as kernel from "../kernel.js";
import { symbolFor } from "../builtins/symbol.ts";
import { UNLISTED } from "../language/properties.ts";
import { requireType } from "./arguments.ts";
import { areAlike } from "./equality.ts";
import { formatted } from "./inspect/format.ts";
import { viewWith } from "./inspect/options.ts";
import { CUSTOM, show } from "./inspect/values.ts";
import { callbackify, promisify } from "./promisify.ts";

class inspect {
  static _lacks = "colors defaultOptions replDefaults styles";

  static _call(value: any, options: any, depth: any, hasColours: any): string {
    if (hasColours) kernel.refuse("printing in colour");
    const view = viewWith(options, false);
    if (depth !== undefined && options?.depth === undefined) view._depth = depth ?? Infinity;
    return show(view, value, 0);
  }

  static get custom(): any {
    return symbolFor(CUSTOM);
  }
}

function isKind(value: any, kind: string): boolean {
  const own = typeof value === "function" ? kernel.kindOf(value) : undefined;
  return own === kind || own === "AsyncGeneratorFunction";
}

class Types {
  static _lacks = `isAnyArrayBuffer isArgumentsObject isArrayBuffer isArrayBufferView isBigInt64Array isBigIntObject
    isBigUint64Array isBooleanObject isBoxedPrimitive isCryptoKey isDataView isExternal isFloat16Array isFloat32Array
    isFloat64Array isInt16Array isInt32Array isInt8Array isKeyObject isMapIterator isModuleNamespaceObject
    isNumberObject isProxy isSetIterator isSharedArrayBuffer isStringObject isSymbolObject isTypedArray isUint16Array
    isUint32Array isUint8Array isUint8ClampedArray isWeakMap isWeakSet`;
  static isPromise = (value: any) => kernel.isPromise(value);
  static isNativeError = (value: any) => value?._isError === true;
  static isDate = (value: any) => value?._time !== undefined;
  static isRegExp = (value: any) => value?._flags !== undefined;
  static isMap = (value: any) => value?._collection === "Map";
  static isSet = (value: any) => value?._collection === "Set";
  static isGeneratorObject = (value: any) => value?._progress !== undefined;
  static isAsyncFunction = (value: any) => isKind(value, "AsyncFunction");
  static isGeneratorFunction = (value: any) => isKind(value, "GeneratorFunction");
}

export const util_types: any = kernel.statics(Types);

class Members {
  static _lacks = `MIMEParams MIMEType TextDecoder TextEncoder aborted debug debuglog deprecate diff formatWithOptions
    getCallSite getCallSites getSystemErrorMap getSystemErrorMessage getSystemErrorName isArray isBoolean isBuffer
    isDate isError isFunction isNull isNullOrUndefined isNumber isObject isPrimitive isRegExp isString isSymbol
    isUndefined log parseArgs parseEnv setTraceSigInt stripVTControlCharacters styleText toUSVString
    transferableAbortController transferableAbortSignal _errnoException _exceptionWithHostPort _extend`;
  static callbackify = callbackify;
  static inspect = inspect;
  static promisify = promisify;
  static types = util_types;

  static format(...list: any[]): string {
    return formatted(list);
  }

  static isDeepStrictEqual(left: any, right: any): boolean {
    return areAlike(left, right, true, []);
  }

  static inherits(class_: any, base: any): void {
    requireType(class_, "function", "ctor");
    requireType(base, "function", "superCtor");
    kernel.define(class_, "super_", base, UNLISTED);
    kernel.setPrototype(class_.prototype, base.prototype);
  }
}

export const util: any = kernel.statics(Members);
