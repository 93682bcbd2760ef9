import type { Side } from '../../rig/roles';

/** What a word in a bone's name can mean. `shoulder` and `leg` depend on the bones around them. */
const VOCABULARY = {
  hips: 'hips hip',
  pelvis: 'pelvis',
  spine: 'spine torso abdomen lowerback waist',
  chest: 'chest thorax ribcage',
  upperChest: 'upperchest chestupper',
  neck: 'neck',
  head: 'head',
  jaw: 'jaw lowerjaw',
  eye: 'eye faceeye',
  collar: 'clavicle collar collarbone clav',
  shoulder: 'shoulder',
  upperArm: 'upperarm uparm armupper arm shldr humerus',
  lowerArm: 'lowerarm lowarm armlower forearm elbow radius',
  hand: 'hand wrist',
  upperLeg: 'upperleg upleg legupper thigh femur',
  leg: 'leg',
  lowerLeg: 'lowerleg lowleg leglower shin calf knee tibia',
  foot: 'foot ankle',
  toes: 'toes toe toebase toeball ball footthumb',
  thumb: 'thumb handthumb',
  index: 'index handindex fore',
  middle: 'middle mid handmiddle',
  ring: 'ring handring third',
  little: 'little pinky pinkie handpinky handlittle handringpinky',
  finger: 'finger',
} as const;

export type NamedPart = keyof typeof VOCABULARY;

/** In the order of `FINGERS`. */
export const FINGER_PARTS: readonly NamedPart[] = ['thumb', 'index', 'middle', 'ring', 'little'];

const PARTS = new Map(
  Object.entries(VOCABULARY).flatMap(([part, words]) =>
    words.split(' ').map((word) => [word, part as NamedPart] as const),
  ),
);

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Words that rule a bone out as a joint of the body, whatever else its name says. */
const HELPER_WORDS =
  wordSet(`ik fk ctrl ctl control pole target goal effector twist roll tweak mch vis
  wgt end nub tip top leaf site helper dummy socket attach collider share sec hair skirt sleeve
  ribbon front back hind rear tail wing lid brow lash palm carpal in`);

/** Words that say nothing about which joint it is. */
const FILLER = wordSet(`def j c b f bip cc base joint jnt bone bn bind mixamorig normalized bend
  metacarpal proximal intermediate medial distal`);

export interface BoneName {
  part: NamedPart;
  side?: Side;
  words: string[];
  /** The last number in the name, as written. */
  digits: string;
  /** The words that were not understood. */
  unknown: string[];
  /** How many of its words are unexpected. Of the candidates for a joint, the lowest is chosen. */
  penalty: number;
}

/** A name without the path or namespace that leads to it. */
export function ownName(name: string): string {
  return name.replace(/^.*[/|:]/s, '');
}

function splitWords(name: string): string[] {
  const spaced = ownName(name.normalize('NFKC'))
    .replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$& ')
    .toLowerCase()
    .replace(/mixamorig|left|right|metacarpal|proximal|intermediate|distal/g, ' $& ');
  return (spaced.match(/\p{L}+|\d+/gu) ?? []).slice(-16).flatMap(splitSideLetter);
}

/** Whether a name says that its bone is a helper, a control or a marker. */
export function isHelperName(name: string): boolean {
  return splitWords(name).some((word) => HELPER_WORDS.has(word));
}

export function hasWord(name: string, word: string): boolean {
  return splitWords(name).includes(word);
}

/** The number of the finger in a name such as `Finger21` or `finger2-1`. */
export function fingerNumber({ words }: BoneName): number | undefined {
  const digit = words[words.indexOf('finger') + 1]?.match(/^\d/)?.[0];
  return digit === undefined ? undefined : Number(digit);
}

/** Acclaim's names run the side into the word: `lfemur`. */
function splitSideLetter(word: string): string[] {
  const isSided = /^[lr]/.test(word) && !PARTS.has(word) && PARTS.has(word.slice(1));
  return isSided ? [word[0], word.slice(1)] : [word];
}

function sideOf(word: string): Side | undefined {
  if (word === 'l' || word === 'left') return 'left';
  return word === 'r' || word === 'right' ? 'right' : undefined;
}

/** The longest run of words that names a part, the last such if there are several. */
function findPart(words: string[]): { part: NamedPart; others: string[] } | undefined {
  for (let length = Math.min(3, words.length); length > 0; length--) {
    for (let start = words.length - length; start >= 0; start--) {
      const part = PARTS.get(words.slice(start, start + length).join(''));
      const others = words.toSpliced(start, length);
      if (part && !(part === 'finger' && findPart(others))) return { part, others };
    }
  }
  return undefined;
}

/** Reads the names of one skeleton together, so that a prefix they all share is ignored. */
export function readBoneNames(names: readonly string[]): (BoneName | undefined)[] {
  const split = names.map(splitWords);
  const counts = new Map<string, number>();
  for (const word of split.flatMap((words) => [...new Set(words)])) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const isShared = (word: string): boolean =>
    names.length >= 10 && (counts.get(word) ?? 0) > 0.8 * names.length;
  return split.map((words) => {
    const isNumber = (word: string): boolean => /^\d/.test(word);
    const found = findPart(words.filter((w) => !sideOf(w) && !isNumber(w) && !isShared(w)));
    if (!found || found.others.some((word) => HELPER_WORDS.has(word))) return undefined;
    const afterPrefix = words.slice(words.findIndex((word) => PARTS.has(word)) + 1);
    const unknown = found.others.filter((word) => !FILLER.has(word));
    return {
      part: found.part,
      side: words.map(sideOf).findLast(Boolean),
      words,
      digits: afterPrefix.findLast(isNumber) ?? '',
      unknown,
      penalty: unknown.length,
    };
  });
}
