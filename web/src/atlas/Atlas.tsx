export const Atlas = () => null;
