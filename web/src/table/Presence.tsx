export const Presence = () => null;
