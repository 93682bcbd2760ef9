/** What a VRM model adds to a rig. */
export interface VrmRig {
  version: 0 | 1;
}
