import { Vector3 } from 'three';
import { templateRig } from '../bind/retarget/template';
import { createNode, createRig, type Rig } from '../rig/rig';
import { FINGERS, isRole, type Roles, SIDES } from '../rig/roles';
import { jointsOf } from './likeness';

/**
 * A skeleton as a rigging tool names and arranges it. Each line is a parent and a chain below it,
 * with `=` before a bone's role. A line with a side in braces is made for both left and right.
 */
type Scheme = string[];

/** A line for each finger. `$` is its name, `#` a joint's number, and `palm` a bone before it. */
function fingers(hand: string, joint: string, names: string, palm?: string): Scheme {
  return names.split(' ').map((name, f) => {
    const joints = FINGERS[f].map((role, i) => `${joint.replace('#', `${i + 1}`)}=${role}`);
    return [hand, ...(palm && f > 0 ? [palm] : []), ...joints].join(' > ').replaceAll('$', name);
  });
}

/** Likewise, where `#` is a word from `joints`: the palm's, then each joint's. A thumb lacks the third. */
function fingersByJoint(hand: string, joint: string, names: string, joints: string): Scheme {
  return names.split(' ').map((name, f) => {
    const words = f === 0 ? joints.split(' ').toSpliced(2, 1) : joints.split(' ');
    const roles = [...(f === 0 ? [] : ['']), ...FINGERS[f].map((role) => `=${role}`)];
    const chain = words.map((word, i) => joint.replace('#', word) + roles[i]);
    return [hand, ...chain].join(' > ').replaceAll('$', name);
  });
}

const prefixed = (prefix: string, scheme: Scheme): Scheme =>
  scheme.map((line) => line.replace(/(^|> )(?=[^ >])/g, `$1${prefix}`));

const HUMAN_IK: Scheme = [
  '> Hips=hips > Spine=spine > Spine1=chest > Spine2=upperChest > Neck=neck > Head=head > HeadTop_End',
  'Hips > {Left}UpLeg=UpperLeg > {Left}Leg=LowerLeg > {Left}Foot=Foot > {Left}ToeBase=Toes > {Left}Toe_End',
  'Spine2 > {Left}Shoulder=Shoulder > {Left}Arm=UpperArm > {Left}ForeArm=LowerArm > {Left}Hand=Hand',
  ...fingers('{Left}Hand', '{Left}Hand$#', 'Thumb Index Middle Ring Pinky'),
];

export const mixamo = (prefix: string): Scheme => prefixed(prefix, HUMAN_IK);

export const SCHEMES: Record<string, Scheme> = {
  Mixamo: mixamo('mixamorig:'),
  HumanIK: prefixed('Character1_', [
    '> Reference > Hips=hips > Spine=spine > Spine1=chest > Spine2=upperChest > Neck=neck > Head=head',
    'Hips > {Left}UpLeg=UpperLeg > {Left}UpLegRoll > {Left}Leg=LowerLeg > {Left}LegRoll > {Left}Foot=Foot > {Left}ToeBase=Toes',
    'Spine2 > {Left}Shoulder=Shoulder > {Left}Arm=UpperArm > {Left}ArmRoll > {Left}ForeArm=LowerArm > {Left}ForeArmRoll > {Left}Hand=Hand',
    ...fingers('{Left}Hand', '{Left}Hand$#', 'Thumb Index Middle Ring Pinky', '{Left}InHand$'),
  ]),
  VRoid: [
    '> Root > J_Bip_C_Hips=hips > J_Bip_C_Spine=spine > J_Bip_C_Chest=chest > J_Bip_C_UpperChest=upperChest > J_Bip_C_Neck=neck > J_Bip_C_Head=head',
    'J_Bip_C_Head > J_Adj_{L}_FaceEye=Eye',
    'J_Bip_C_UpperChest > J_Sec_{L}_Bust1 > J_Sec_{L}_Bust2',
    'J_Bip_C_Hips > J_Aim_{L}_UpperLeg',
    'J_Bip_C_Hips > J_Bip_{L}_UpperLeg=UpperLeg > J_Bip_{L}_LowerLeg=LowerLeg > J_Bip_{L}_Foot=Foot > J_Bip_{L}_ToeBase=Toes',
    'J_Bip_C_UpperChest > J_Bip_{L}_Shoulder=Shoulder > J_Bip_{L}_UpperArm=UpperArm > J_Bip_{L}_LowerArm=LowerArm > J_Bip_{L}_Hand=Hand',
    'J_Bip_{L}_Shoulder > J_Aim_{L}_Shoulder > J_Roll_{L}_UpperArm',
    'J_Bip_{L}_LowerArm > J_Roll_{L}_Elbow',
    ...fingers('J_Bip_{L}_Hand', 'J_Bip_{L}_$#', 'Thumb Index Middle Ring Little'),
  ],
  'Unreal 5': [
    '> root > pelvis=hips > spine_01=spine > spine_02 > spine_03=chest > spine_04 > spine_05=upperChest > neck_01=neck > neck_02 > head=head',
    'root > ik_foot_{l}',
    'pelvis > thigh_{l}=UpperLeg > calf_{l}=LowerLeg > foot_{l}=Foot > ball_{l}=Toes',
    'thigh_{l} > thigh_twist_01_{l}',
    'calf_{l} > calf_correctiveRoot_{l} > calf_knee_{l}',
    'foot_{l} > ankle_fwd_{l}',
    'spine_05 > clavicle_{l}=Shoulder > upperarm_{l}=UpperArm > lowerarm_{l}=LowerArm > hand_{l}=Hand',
    'lowerarm_{l} > lowerarm_twist_01_{l}',
    'hand_{l} > wrist_inner_{l}',
    ...fingers('hand_{l}', '$_0#_{l}', 'thumb index middle ring pinky', '$_metacarpal_{l}'),
  ],
  Rigify: prefixed('DEF-', [
    '> spine=hips > spine.001=spine > spine.002=chest > spine.003=upperChest > spine.004=neck > spine.005 > spine.006=head',
    'spine > pelvis.{L}',
    'spine > thigh.{L}=UpperLeg > thigh.{L}.001 > shin.{L}=LowerLeg > shin.{L}.001 > foot.{L}=Foot > toe.{L}=Toes',
    'spine.003 > shoulder.{L}=Shoulder > upper_arm.{L}=UpperArm > upper_arm.{L}.001 > forearm.{L}=LowerArm > forearm.{L}.001 > hand.{L}=Hand',
    ...fingers('hand.{L}', '$.0#.{L}', 'thumb f_index f_middle f_ring f_pinky', 'palm.$.{L}'),
  ]),
  'Rigify with its control bones': [
    '> root > torso > MCH-spine.001 > spine_fk.001 > tweak_spine > ORG-spine > ORG-spine.001 > ORG-spine.002 > ORG-spine.003',
    'torso > hips',
    'torso > chest',
    'torso > neck > head',
    'root > DEF-spine=hips > DEF-spine.001=spine > DEF-spine.002=chest > DEF-spine.003=upperChest > DEF-spine.004=neck > DEF-spine.005 > DEF-spine.006=head',
    'ORG-spine > ORG-thigh.{L} > ORG-shin.{L} > ORG-foot.{L}',
    'ORG-spine > DEF-thigh.{L}=UpperLeg > DEF-thigh.{L}.001 > DEF-shin.{L}=LowerLeg > DEF-foot.{L}=Foot > DEF-toe.{L}=Toes',
    'ORG-spine.003 > DEF-shoulder.{L}=Shoulder',
    'ORG-spine.003 > ORG-shoulder.{L} > DEF-upper_arm.{L}=UpperArm > DEF-forearm.{L}=LowerArm > DEF-hand.{L}=Hand',
  ],
  'Auto-Rig Pro': [
    '> root.x=hips > spine_01.x=spine > spine_02.x=chest > neck.x=neck > head.x=head',
    'root.x > thigh_stretch.{l}=UpperLeg > leg_stretch.{l}=LowerLeg > foot.{l}=Foot > toes_01.{l}=Toes',
    'spine_02.x > shoulder.{l}=Shoulder > arm_stretch.{l}=UpperArm > forearm_stretch.{l}=LowerArm > hand.{l}=Hand',
    'arm_stretch.{l} > c_arm_twist_offset.{l}',
    ...fingers('hand.{l}', 'c_$#.{l}', 'thumb index middle ring pinky', 'c_$1_base.{l}'),
  ],
  Biped: [
    '> Bip001',
    'Bip001 > Bip001 Pelvis=hips > Bip001 Spine > Bip001 Spine1=spine > Bip001 Spine2=chest > Bip001 Neck=neck > Bip001 Head=head > Bip001 HeadNub',
    ...prefixed('Bip001 ', [
      'Spine > {L} Thigh=UpperLeg > {L} Calf=LowerLeg > {L} Foot=Foot > {L} Toe0=Toes > {L} Toe0Nub',
      'Neck > {L} Clavicle=Shoulder > {L} UpperArm=UpperArm > {L} Forearm=LowerArm > {L} Hand=Hand',
      '{L} UpperArm > {L} ForeTwist',
      ...fingers('{L} Hand', '{L} Finger$#', '0 1 2 3 4').map((line) =>
        line.replace(/(Finger\d)(\d)/g, (_, name, joint) => name + (joint - 1 || '')),
      ),
    ]),
  ],
  CAT: prefixed('Base_Human', [
    '> Pelvis=hips > Spine1=spine > Spine2=chest > Ribcage=upperChest > Neck=neck > Head=head',
    'Pelvis > {L}Thigh=UpperLeg > {L}Calf=LowerLeg > {L}Foot=Foot > {L}LegDigit11=Toes',
    'Ribcage > {L}Collarbone=Shoulder > {L}Upperarm=UpperArm > {L}Forearm=LowerArm > {L}Palm=Hand',
    ...fingers('{L}Palm', '{L}Digit$#', '1 2 3 4 5'),
  ]),
  'Daz Genesis 8': [
    '> hip=hips > abdomenLower=spine > abdomenUpper=chest > chestLower > chestUpper=upperChest > neckLower=neck > neckUpper > head=head > lowerJaw=jaw',
    'hip > pelvis',
    'head > {l}Eye=Eye',
    'pelvis > {l}ThighBend=UpperLeg > {l}ThighTwist > {l}Shin=LowerLeg > {l}Foot=Foot > {l}Toe=Toes > {l}BigToe',
    'chestUpper > {l}Collar=Shoulder > {l}ShldrBend=UpperArm > {l}ShldrTwist > {l}ForearmBend=LowerArm > {l}ForearmTwist > {l}Hand=Hand',
    ...fingers('{l}Hand', '{l}$#', 'Thumb Index Mid Ring Pinky', '{l}Carpal$'),
  ],
  'Daz Genesis 9': [
    '> hip=hips > spine1=spine > spine2=chest > spine3 > spine4=upperChest > neck1=neck > neck2 > head=head',
    'hip > pelvis',
    'head > {l}_eye=Eye',
    'pelvis > {l}_thigh=UpperLeg > {l}_shin=LowerLeg > {l}_foot=Foot > {l}_toes=Toes > {l}_indextoe1',
    '{l}_thigh > {l}_thightwist1',
    'spine4 > {l}_shoulder=Shoulder > {l}_upperarm=UpperArm > {l}_forearm=LowerArm > {l}_hand=Hand',
    ...fingers('{l}_hand', '{l}_$#', 'thumb index mid ring pinky', '{l}_$metacarpal'),
  ],
  'Character Creator': prefixed('CC_Base_', [
    '> BoneRoot > Hip=hips > Waist=spine > Spine01=chest > Spine02=upperChest > NeckTwist01=neck > NeckTwist02 > Head=head',
    'Hip > Pelvis',
    'Head > {L}_Eye=Eye',
    'Pelvis > {L}_Thigh=UpperLeg > {L}_Calf=LowerLeg > {L}_Foot=Foot > {L}_ToeBase=Toes > {L}_IndexToe1',
    '{L}_Calf > {L}_KneeShareBone',
    'Spine02 > {L}_Clavicle=Shoulder > {L}_Upperarm=UpperArm > {L}_Forearm=LowerArm > {L}_Hand=Hand',
    ...fingers('{L}_Hand', '{L}_$#', 'Thumb Index Mid Ring Pinky'),
  ]),
  'Second Life': [
    '> mPelvis=hips > mTorso=spine > mChest=chest > mNeck=neck > mHead=head > mSkull',
    'mPelvis > mHip{Left}=UpperLeg > mKnee{Left}=LowerLeg > mAnkle{Left}=Foot > mFoot{Left}=Toes > mToe{Left}',
    'mChest > mCollar{Left}=Shoulder > mShoulder{Left}=UpperArm > mElbow{Left}=LowerArm > mWrist{Left}=Hand',
    'mHead > mEye{Left}=Eye',
    ...fingers('mWrist{Left}', 'mHand$#{Left}', 'Thumb Index Middle Ring Pinky'),
    ...['mPelvis > PELVIS', 'mChest > CHEST', 'mNeck > NECK', 'mHead > HEAD'],
    ...['mHip{Left} > {L}_UPPER_LEG', 'mKnee{Left} > {L}_LOWER_LEG', 'mAnkle{Left} > {L}_FOOT'],
    ...['mCollar{Left} > {L}_CLAVICLE', 'mShoulder{Left} > {L}_UPPER_ARM'],
    ...['mElbow{Left} > {L}_LOWER_ARM', 'mWrist{Left} > {L}_HAND'],
  ],
  Rokoko: [
    '> Root > Hips=hips > Spine1=spine > Spine2=chest > Spine3 > Spine4=upperChest > Neck=neck > Head=head',
    'Hips > {Left}Thigh=UpperLeg > {Left}Shin=LowerLeg > {Left}Foot=Foot > {Left}Toe=Toes > {Left}ToeTip',
    'Spine4 > {Left}Shoulder=Shoulder > {Left}Arm=UpperArm > {Left}ForeArm=LowerArm > {Left}Hand=Hand',
    ...fingersByJoint(
      '{Left}Hand',
      '{Left}Finger$#',
      '1 2 3 4 5',
      'Metacarpal Proximal Medial Distal',
    ).map((line, f) => `${line} > {Left}Finger${f + 1}Tip`),
  ],
  Xsens: [
    '> Pelvis=hips > L5=spine > L3=chest > T12 > T8=upperChest > Neck=neck > Head=head',
    'Pelvis > {Left}UpperLeg=UpperLeg > {Left}LowerLeg=LowerLeg > {Left}Foot=Foot > {Left}Toe=Toes',
    'T8 > {Left}Shoulder=Shoulder > {Left}UpperArm=UpperArm > {Left}ForeArm=LowerArm > {Left}Hand=Hand > {Left}Carpus',
    ...fingersByJoint('{Left}Carpus', '{Left}$#', 'First Second Third Fourth Fifth', 'MC PP MP DP'),
  ],
  MakeHuman: [
    '> root=hips > spine05=spine > spine04 > spine03=chest > spine02 > spine01=upperChest > neck01=neck > neck02 > neck03 > head=head > jaw=jaw',
    'root > pelvis.{L} > upperleg01.{L}=UpperLeg > upperleg02.{L} > lowerleg01.{L}=LowerLeg > lowerleg02.{L} > foot.{L}=Foot > toe1-1.{L}=Toes',
    'spine01 > clavicle.{L}=Shoulder > shoulder01.{L} > upperarm01.{L}=UpperArm > upperarm02.{L} > lowerarm01.{L}=LowerArm > lowerarm02.{L} > wrist.{L}=Hand',
    ...fingers('wrist.{L}', 'finger$-#.{L}', '1 2 3 4 5', 'metacarpal$.{L}').map((line) =>
      line.replace(/(?<=metacarpal)\d/, (finger) => String(Number(finger) - 1)),
    ),
  ],
  Synty: [
    '> Root > Hips=hips > Spine_01=spine > Spine_02=chest > Spine_03=upperChest > Neck=neck > Head=head > Eyes',
    'Hips > UpperLeg_{L}=UpperLeg > LowerLeg_{L}=LowerLeg > Ankle_{L}=Foot > Ball_{L}=Toes > Toes_{L}',
    'Spine_03 > Clavicle_{L}=Shoulder > Shoulder_{L}=UpperArm > Elbow_{L}=LowerArm > Hand_{L}=Hand',
    ...fingers('Hand_{L}', '$_0#', 'Thumb IndexFinger Finger'),
  ],
  AdvancedSkeleton: [
    '> Root_M=hips > Spine1_M=spine > Chest_M=chest > Neck_M=neck > Head_M=head > HeadEnd_M',
    'Root_M > Hip_{L}=UpperLeg > HipPart1_{L} > Knee_{L}=LowerLeg > Ankle_{L}=Foot > Toes_{L}=Toes',
    'Chest_M > Scapula_{L}=Shoulder > Shoulder_{L}=UpperArm > ShoulderPart1_{L} > Elbow_{L}=LowerArm > ElbowPart1_{L} > Wrist_{L}=Hand > Cup_{L}',
    ...fingers('Wrist_{L}', '$Finger#_{L}', 'Thumb Index Middle Ring Pinky').map((line, f) =>
      f < 3 ? line : line.replace('Wrist', 'Cup'),
    ),
  ],
  CMU: [
    '> Hips=hips > LowerBack=spine > Spine=chest > Spine1=upperChest > Neck=neck > Neck1 > Head=head',
    'Hips > {L}HipJoint > {Left}UpLeg=UpperLeg > {Left}Leg=LowerLeg > {Left}Foot=Foot > {Left}ToeBase=Toes',
    'Spine1 > {Left}Shoulder=Shoulder > {Left}Arm=UpperArm > {Left}ForeArm=LowerArm > {Left}Hand=Hand',
  ],
  Acclaim: [
    '> root=hips > lowerback=spine > upperback=chest > thorax=upperChest > lowerneck=neck > upperneck > head=head',
    'root > {l}hipjoint > {l}femur=UpperLeg > {l}tibia=LowerLeg > {l}foot=Foot > {l}toes=Toes',
    'thorax > {l}clavicle=Shoulder > {l}humerus=UpperArm > {l}radius=LowerArm > {l}wrist=Hand > {l}hand',
  ],
  mocopi: [
    '> root=hips > torso_1=spine > torso_2 > torso_3 > torso_4=chest > torso_5 > torso_6 > torso_7=upperChest > neck_1=neck > neck_2 > head=head',
    'root > {l}_up_leg=UpperLeg > {l}_low_leg=LowerLeg > {l}_foot=Foot > {l}_toes=Toes',
    'torso_7 > {l}_shoulder=Shoulder > {l}_up_arm=UpperArm > {l}_low_arm=LowerArm > {l}_hand=Hand',
  ],
  'Bandai Namco': [
    '> joint_Root > Hips=hips > Spine=spine > Chest=chest > Neck=neck > Head=head',
    'Hips > UpperLeg_{L}=UpperLeg > LowerLeg_{L}=LowerLeg > Foot_{L}=Foot > Toes_{L}=Toes',
    'Chest > Shoulder_{L}=Shoulder > UpperArm_{L}=UpperArm > LowerArm_{L}=LowerArm > Hand_{L}=Hand',
  ],
  SMPL: [
    '> pelvis=hips > spine1=spine > spine2=chest > spine3=upperChest > neck=neck > head=head',
    'pelvis > {left}_hip=UpperLeg > {left}_knee=LowerLeg > {left}_ankle=Foot > {left}_foot=Toes',
    'spine3 > {left}_collar=Shoulder > {left}_shoulder=UpperArm > {left}_elbow=LowerArm > {left}_wrist=Hand > {left}_hand',
  ],
  MMD: [
    '> 全ての親 > センター > 上半身=spine > 上半身２=chest > 首=neck > 頭=head',
    'センター > 下半身=hips',
    '頭 > {左}目=Eye',
    '全ての親 > {左}足ＩＫ > {左}つま先ＩＫ',
    '下半身 > {左}足=UpperLeg > {左}ひざ=LowerLeg > {左}足首=Foot > {左}つま先=Toes',
    '上半身２ > {左}肩P > {左}肩=Shoulder > {左}腕=UpperArm > {左}腕捩 > {左}ひじ=LowerArm > {左}手捩 > {左}手首=Hand',
    '{左}手首 > {左}親指１=ThumbProximal > {左}親指２=ThumbDistal',
    '{左}手首 > {左}人指１=IndexProximal > {左}人指２=IndexIntermediate > {左}人指３=IndexDistal',
  ],
  'MMD through Blender': [
    '> 全ての親 > センター > 上半身=spine > 上半身2=chest > 首=neck > 頭=head',
    'センター > 下半身=hips',
    '下半身 > 足.{L} > ひざ.{L} > 足首.{L} > つま先.{L}',
    '下半身 > 足D.{L}=UpperLeg > ひざD.{L}=LowerLeg > 足首D.{L}=Foot > 足先EX.{L}=Toes',
    '上半身2 > 肩.{L}=Shoulder > 腕.{L}=UpperArm > ひじ.{L}=LowerArm > 手首.{L}=Hand',
  ],
  'MMD in English': [
    '> master > center > upper body=spine > upper body2=chest > neck=neck > head=head',
    'center > lower body=hips',
    'master > leg IK_{L}',
    'lower body > leg_{L}=UpperLeg > knee_{L}=LowerLeg > ankle_{L}=Foot > toe_{L}=Toes',
    'upper body2 > shoulder_{L}=Shoulder > arm_{L}=UpperArm > arm twist_{L} > elbow_{L}=LowerArm > wrist twist_{L} > wrist_{L}=Hand',
    ...fingers('wrist_{L}', '$#_{L}', 'thumb fore middle third little'),
  ],
};

const RIGHT: Record<string, string> = { Left: 'Right', left: 'right', L: 'R', l: 'r', 左: '右' };

/** A scheme as an ordinary T-posed body with no roles, and the roles that it should be given. */
export function buildScheme(scheme: Scheme): { rig: Rig; roles: Roles } {
  const joints = jointsOf(templateRig('normalised', 1));
  const bones: { name: string; parent: number; at: Vector3 }[] = [];
  const roles: Roles = {};
  for (const line of scheme) {
    for (const side of line.includes('{') ? SIDES : ['']) {
      const sided = line.replace(/\{(.+?)\}/g, (_, word) => (side === 'left' ? word : RIGHT[word]));
      const [top, ...chain] = sided.split('>').map((link) => link.trim().split('='));
      const chainRoles = chain.map(([, part]) => [side + part].find(isRole));
      let parent = bones.findIndex(({ name }) => name === top[0]);
      for (const [i, [name]] of chain.entries()) {
        // A bone with no role is spaced evenly on the way to the next bone that has one.
        const from = bones[parent]?.at ?? new Vector3();
        const ahead = chainRoles.slice(i).findIndex(Boolean);
        const role = chainRoles[i + ahead];
        const to = (ahead >= 0 && role && joints[role]) || from;
        bones.push({ name, parent, at: from.clone().lerp(to, 1 / Math.max(1, ahead + 1)) });
        parent = bones.length - 1;
        if (role && ahead === 0) roles[role] = parent;
      }
    }
  }
  const nodes = bones.map(({ name, parent, at }) => {
    const offset = at.clone().sub(bones[parent]?.at ?? new Vector3());
    return createNode(name, parent, { position: offset.toArray() });
  });
  return { rig: createRig(nodes), roles };
}
