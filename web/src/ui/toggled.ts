/** Returns a list without an item if it has it, and otherwise with it. */
export const toggled = <T>(list: T[], item: T) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
