// Checks for data that nobody vouches for. Each takes a value and its place, and returns a clean copy or throws.

export class ShapeError extends Error {}

export const where = (test) => (value, place) => {
  if (!test(value)) throw new ShapeError(place);
  return value;
};

const isObject = where((value) => typeof value === "object" && value !== null && !Array.isArray(value));

export const flag = where((value) => typeof value === "boolean");
export const text = (most) => where((value) => typeof value === "string" && value.length <= most);
export const between = (least, most) => where((value) => typeof value === "number" && value >= least && value <= most);
export const whole = (least, most) => where((value) => Number.isInteger(value) && value >= least && value <= most);
export const oneOf = (...values) => where((value) => values.includes(value));
export const optional = (check) => (value, place) => (value == null ? value : check(value, place));

export const orElse = (fallback, check) => (value, place) => (value == null ? fallback : check(value, place));

export const listOf = (check, most) => (value, place) =>
  where((list) => Array.isArray(list) && list.length <= most)(value, place).map((item, at) =>
    check(item, `${place}[${at}]`),
  );

export const valuesOf = (check) => (value, place) =>
  Object.fromEntries(Object.entries(isObject(value, place)).map(([key, item]) => [key, check(item, place)]));

/** Only the named fields are copied. */
export const record = (checks) => (value, place) => {
  isObject(value, place);
  const copy = {};
  for (const [key, check] of Object.entries(checks)) {
    const clean = check(value[key], `${place}.${key}`);
    if (clean !== undefined) copy[key] = clean;
  }
  return copy;
};
