export const ViewpointBanner = () => null;
