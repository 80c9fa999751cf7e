/** Which of a character's buttons are in the dock, and in what order. The server keeps it. */
import { signal } from "@preact/signals";
import { lookUp } from "../ui/lookUp";
import type { ActionOption, DockLayout, TokenView } from "../wire";
import { send } from "./commands";
import { table } from "./view";

/** A button, with a name for it that stays the same as its label changes. */
export interface DockOffer extends ActionOption {
  pin: string;
}

const USUAL: DockLayout = { pinned: [], unpinned: [] };
const UNPINNED_MENU = "Unpinned";
/** The layout that is on its way to the server, so that a quick second change builds on it. */
const unsaved = signal<{ by: string; layout: DockLayout } | null>(null);

const layoutOf = ({ id }: TokenView): DockLayout =>
  unsaved.value?.by === id ? unsaved.value.layout : (lookUp(table.value.docks, id) ?? USUAL);

function save({ id: by }: TokenView, layout: DockLayout): void {
  const change = (unsaved.value = { by, layout });
  void send({ do: "arrange_dock", by, ...layout }).then(() => {
    if (unsaved.peek() === change) unsaved.value = null;
  });
}

/** Returns the buttons in the dock's order. Those in the dock have no `menu`. */
export function arranged(token: TokenView, offers: ActionOption[]): DockOffer[] {
  const { pinned, unpinned } = layoutOf(token);
  const placed = offers.map((offer): DockOffer => {
    const isFirst = offer.key && offers.find(({ key }) => key === offer.key) === offer;
    const pin = isFirst ? offer.key : offer.label;
    const isUsual = !offer.menu || offer.is_main;
    const isInDock = pinned.includes(pin) || (isUsual && !unpinned.includes(pin));
    return { ...offer, pin, menu: isInDock ? "" : offer.menu || UNPINNED_MENU };
  });
  // A button that comes and goes, such as Stand up, keeps its place among the ordered ones.
  const ordered = pinned.flatMap((pin) => placed.filter((offer) => offer.pin === pin));
  return placed.map((offer) => (pinned.includes(offer.pin) ? ordered.shift()! : offer));
}

export const inDock = (offers: DockOffer[]) =>
  offers.filter(({ menu, ends_turn }) => !menu && !ends_turn);

/** Saves an order for the buttons in view. Pinned ones that are not on offer now stay pinned. */
function saveOrder(token: TokenView, order: string[], removed?: string): void {
  const { pinned, unpinned } = layoutOf(token);
  save(token, {
    pinned: [...new Set([...order, ...pinned])].filter((pin) => pin !== removed),
    unpinned: [...unpinned.filter((pin) => !order.includes(pin)), ...(removed ? [removed] : [])],
  });
}

const pinsOf = (offers: DockOffer[]) => inDock(offers).map(({ pin }) => pin);

export function togglePin(token: TokenView, offers: DockOffer[], offer: DockOffer): void {
  const others = pinsOf(offers).filter((pin) => pin !== offer.pin);
  if (offer.menu) saveOrder(token, [...others, offer.pin]);
  else saveOrder(token, others, offer.pin);
}

export function movePin(token: TokenView, offers: DockOffer[], pin: string, by: number): void {
  const order = pinsOf(offers);
  const from = order.indexOf(pin);
  order.splice(from, 1);
  order.splice(from + by, 0, pin);
  saveOrder(token, order);
}

export const resetDock = (token: TokenView) => save(token, USUAL);
