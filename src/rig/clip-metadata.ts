/** What an export tells a game about a clip, besides its keys. docs/export.md has the contract. */
export interface ClipMetadata {
  loop: boolean;
  /**
   * Means over the clip, of the root motion that it has or had: metres and degrees a second. A
   * cycle in place has the speed that its feet imply.
   */
  speed: number;
  /** Positive to the character's left. */
  turnRate: number;
  /** In time order. */
  events: ClipEvent[];
}

export interface ClipEvent {
  /** Seconds from the start of the clip. */
  time: number;
  type: 'marker' | 'contact';
  /** A marker's name, or `leftFootDown`, `leftFootUp`, `rightFootDown` or `rightFootUp`. */
  name: string;
}
