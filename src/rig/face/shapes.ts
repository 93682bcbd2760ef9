import { KEY_NAME_BYTES } from '../mmd/names';
import type { FaceGroup } from '../rig';

/** The vocabulary through which faces are matched when their morphs have different names. */
export interface FaceShape {
  /** A VRM 1.0 expression, an ARKit blend shape, or one of the few that MMD faces need besides. */
  name: string;
  /** Absent from a shape of the whole face. */
  group?: FaceGroup;
  /** What other tools call it, best first. */
  aliases: string[];
}

function shapes(group: FaceGroup | undefined, table: Record<string, string>): FaceShape[] {
  return Object.entries(table).map(([name, aliases]) => ({
    name,
    ...(group && { group }),
    aliases: aliases.split(' ').filter(Boolean),
  }));
}

/** ARKit shapes, with `*` for Left and Right. */
function arkit(group: FaceGroup, names: string): FaceShape[] {
  return names.split(/\s+/).flatMap((name) => {
    if (!name.endsWith('*')) return [{ name, group, aliases: [] }];
    const stem = name.slice(0, -1);
    return ['Left', 'Right'].map((side) => ({
      name: stem + side,
      group,
      aliases: [`${stem}_${side[0]}`],
    }));
  });
}

export const FACE_SHAPES: readonly FaceShape[] = [
  ...shapes('mouth', {
    aa: 'あ a Fcl_MTH_A MTH_A vrc.v_aa v_aa viseme_aa mouth_a',
    ih: 'い i Fcl_MTH_I MTH_I vrc.v_ih v_ih viseme_I mouth_i',
    ou: 'う u Fcl_MTH_U MTH_U vrc.v_ou v_ou viseme_U mouth_u',
    ee: 'え e Fcl_MTH_E MTH_E vrc.v_e vrc.v_ee v_e viseme_E mouth_e',
    oh: 'お o Fcl_MTH_O MTH_O vrc.v_oh v_oh viseme_O mouth_o',
    smile: 'にやり にっこり 口角上げ Fcl_MTH_Fun MTH_SMILE1 mouthSmile',
    frown: '口角下げ ∧ Fcl_MTH_Angry mouthFrown',
  }),
  ...shapes('eyes', {
    blink: 'まばたき 瞬き Fcl_EYE_Close EYE_DEF_C eyesClosed eyeBlink',
    blinkLeft: 'ウィンク2 ウインク2 blink_l eyeBlinkLeft eyeBlink_L Fcl_EYE_Close_L vrc.blink_left',
    blinkRight:
      'ウィンク2右 ウインク2右 blink_r eyeBlinkRight eyeBlink_R Fcl_EYE_Close_R vrc.blink_right',
    eyesSmile: '笑い Fcl_EYE_Joy EYE_SMILE1',
    winkLeft: 'ウィンク ウインク ウィンク左 Fcl_EYE_Joy_L',
    winkRight: 'ウィンク右 ウインク右 Fcl_EYE_Joy_R',
    eyesCalm: 'なごみ',
    eyesShut: 'はぅ',
    eyesHalf: 'じと目 ジト目',
    eyesWide: 'びっくり 見開き Fcl_EYE_Surprised',
    lookUp: 'eyesLookUp',
    lookDown: 'eyesLookDown',
    lookLeft: '',
    lookRight: '',
  }),
  ...shapes('brows', {
    browsAngry: '怒り Fcl_BRW_Angry BLW_ANG1',
    browsSad: '困る 困り Fcl_BRW_Sorrow BLW_CONF',
    browsHappy: 'にこり Fcl_BRW_Fun BLW_SMILE1',
    browsUp: '上 眉上 Fcl_BRW_Surprised',
    browsDown: '下 眉下 真面目',
  }),
  ...shapes(undefined, {
    happy: 'joy Fcl_ALL_Joy',
    angry: 'Fcl_ALL_Angry',
    sad: 'sorrow Fcl_ALL_Sorrow',
    relaxed: 'fun Fcl_ALL_Fun',
    surprised: 'surprise Fcl_ALL_Surprised',
    neutral: 'Fcl_ALL_Neutral',
  }),
  ...arkit('eyes', 'eyeLookDown* eyeLookIn* eyeLookOut* eyeLookUp* eyeSquint* eyeWide*'),
  ...arkit('brows', 'browDown* browInnerUp browOuterUp*'),
  ...arkit(
    'mouth',
    `jawForward jaw* jawOpen mouthClose mouthFunnel mouthPucker mouth* mouthSmile* mouthFrown*
     mouthDimple* mouthStretch* mouthRollLower mouthRollUpper mouthShrugLower mouthShrugUpper
     mouthPress* mouthLowerDown* mouthUpperUp* cheekPuff cheekSquint* noseSneer* tongueOut`,
  ),
];

/** Width, letter case and separators mean nothing in a morph's name. */
function fold(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.-]/g, '');
}

const KNOWN = new Map(
  FACE_SHAPES.flatMap((shape) =>
    [shape.name, ...shape.aliases].map((name, rank) => [fold(name), { shape, rank }] as const),
  ),
);

/** Long names as a VMD cuts them, such as `browOuterUpRigh`. A cut that two shapes share means neither. */
const CUT = new Map<string, FaceShape | undefined>();
for (const shape of FACE_SHAPES) {
  for (const name of [shape.name, ...shape.aliases].filter((n) => n.length > KEY_NAME_BYTES)) {
    const cut = name.slice(0, KEY_NAME_BYTES).toLowerCase();
    CUT.set(cut, CUT.has(cut) && CUT.get(cut) !== shape ? undefined : shape);
  }
}

/** Shorter names, and plain words such as `happy`, could end the name of any other morph. */
const ARKIT_NAME = /^(eye|brow|jaw|mouth|cheek|nose|tongue)[A-Z]/;
const ARKIT = new Set(
  FACE_SHAPES.flatMap(({ name, aliases }) => [name, ...aliases])
    .filter((name) => ARKIT_NAME.test(name))
    .map(fold),
);
/** Where one word of a name ends and the next begins. */
const WORD_START =
  /(?<=[^\p{L}])(?=\p{L})|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=[^ -~])(?=[a-zA-Z])/gu;
/** Every name with a prefix ranks below every name without, and a longer prefix below a shorter. */
const PREFIX_RANK = 100;

/** The longest ARKit name that ends a name such as `A25_Jaw_Open` or `ARKitJawOpen`. */
function lookUpPrefixed(name: string): { shape: FaceShape; rank: number } | undefined {
  for (const { index } of name.matchAll(WORD_START)) {
    const tail = fold(name.slice(index));
    const known = ARKIT.has(tail) ? KNOWN.get(tail) : undefined;
    if (!known) continue;
    // A name such as `jawOpen_mouthClose` corrects two shapes together, and is neither.
    const isCorrective = ARKIT.has(fold(name.slice(0, index)));
    return isCorrective ? undefined : { ...known, rank: PREFIX_RANK * index + known.rank };
  }
  return undefined;
}

/** The shape that a name stands for. Where a face has several for one shape, the lowest rank is best. */
export function lookUpShape(name: string): { shape: FaceShape; rank: number } | undefined {
  // Exporters put the mesh or deformer first: `blendShape1.MTH_A`, `Face.M_F00_000_Fcl_MTH_A`.
  const bare = /Fcl_.*/.exec(name)?.[0] ?? name.replace(/^.*[.:]/, '');
  const whole = KNOWN.get(fold(name)) ?? KNOWN.get(fold(bare));
  const shape = CUT.get(name.toLowerCase());
  return whole ?? (shape && { shape, rank: shape.aliases.length + 1 }) ?? lookUpPrefixed(name);
}
