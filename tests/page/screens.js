import { test } from "node:test";

/** @typedef {{width: number, height: number, colorScheme?: "light" | "dark", hasTouch?: boolean}} Screen */

export const SIZES = {
  desktop: { width: 1400, height: 900 },
  phone: { width: 390, height: 844, hasTouch: true },
};

/** Each size and each colour scheme once, for a long test. @type {Record<string, Screen>} */
export const TWO_SCREENS = {
  "desktop, light": { ...SIZES.desktop, colorScheme: "light" },
  "phone, dark": { ...SIZES.phone, colorScheme: "dark" },
};

/** @type {Record<string, Screen>} */
export const FOUR_SCREENS = {
  ...TWO_SCREENS,
  "desktop, dark": { ...SIZES.desktop, colorScheme: "dark" },
  "phone, light": { ...SIZES.phone, colorScheme: "light" },
};

/** @type {(size: string) => Record<string, Screen>} */
const inBothSchemes = (size) =>
  Object.fromEntries(Object.entries(FOUR_SCREENS).filter(([name]) => name.startsWith(size)));

export const DESKTOPS = inBothSchemes("desktop");
export const PHONES = inBothSchemes("phone");

/**
 * Makes one test for each screen.
 * @type {(screens: Record<string, Screen>, title: string, check: (screen: Screen) =>
 *   Promise<void>) => void}
 */
export function testOn(screens, title, check) {
  for (const [name, screen] of Object.entries(screens)) {
    test(`${title} (${name})`, () => check(screen));
  }
}
