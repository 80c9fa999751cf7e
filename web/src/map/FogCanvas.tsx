export const FogCanvas = () => null;
