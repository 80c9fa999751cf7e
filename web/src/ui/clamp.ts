/** Returns the nearest number in a range. If the range is empty, it returns `least`. */
export const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(most, value));
