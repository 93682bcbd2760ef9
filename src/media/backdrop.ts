/** What is drawn behind the cast and under it. */
export interface Backdrop {
  /** As `#rrggbb`. Without it, the picture is clear wherever nothing is drawn. */
  color?: string;
  /** The path of a picture that covers the colour. */
  image?: string;
  floor: boolean;
  /** The characters' shadow on the floor, which shows with no floor too. */
  shadow: boolean;
}

/** Lighter than the editor's panels, so that black clothes and hair show against it. */
export const STUDIO_GREY = '#25272f';

export const STUDIO_BACKDROP: Backdrop = { color: STUDIO_GREY, floor: true, shadow: true };
