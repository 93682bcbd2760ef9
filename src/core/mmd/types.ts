/** What an MMD model adds to a rig. */
export interface MmdRig {
  /** One per node. */
  bones: MmdBone[];
}

export interface MmdBone {
  layer: number;
  afterPhysics: boolean;
  /** Follows the motion of another bone, as D bones and twist helpers do. */
  append?: { source: number; ratio: number; rotation: boolean; position: boolean; local: boolean };
  /** Makes this bone a goal: the links turn until `effector` reaches it. */
  ik?: { effector: number; links: { node: number }[] };
}
