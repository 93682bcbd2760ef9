import { z } from 'zod';
import type { Warning } from '../../../base/problem';
import type { RigNode } from '../../../rig/rig';
import type { LookAt, RangeMap } from '../../../rig/vrm/types';
import type { Credits } from '../../asset';
import { byName, type GltfJson, parsePart } from '../schema';
import { readConstraints } from './constraints';
import { type BoundExpression, joinTerms, parseOptional, readRoles, type VrmModel } from './model';
import { readSprings } from './springs';

/** The `VRMC_vrm` extension of VRM 1.0. */

const word = z.string().nullish();

/** Humanoid bones, as VRM 1.0 and VRMA both list them. */
export const humanoid = z
  .object({ humanBones: z.record(z.string(), z.object({ node: z.int().default(-1) }).nullable()) })
  .transform(({ humanBones }) =>
    Object.entries(humanBones).map(([name, bone]): [string, number] => [name, bone?.node ?? -1]),
  );

const meta = z.object({
  name: word,
  authors: z.array(z.string()).default([]),
  copyrightInformation: word,
  licenseUrl: word,
  otherLicenseUrl: word,
  thirdPartyLicenses: word,
});

const override = z.enum(['none', 'block', 'blend']).default('none');
const expression = z.object({
  isBinary: z.boolean().default(false),
  overrideBlink: override,
  overrideLookAt: override,
  overrideMouth: override,
  materialColorBinds: z.array(z.unknown()).default([]),
  textureTransformBinds: z.array(z.unknown()).default([]),
  morphTargetBinds: z
    .array(z.object({ node: z.int(), index: z.int(), weight: z.number().default(1) }))
    .default([]),
});
const named = byName(expression);
const expressions = z.object({ preset: named, custom: named });

const rangeMap = z
  .object({ inputMaxValue: z.number().optional(), outputScale: z.number().optional() })
  .optional();
const lookAt = z.object({
  type: z.enum(['bone', 'expression']).default('bone'),
  rangeMapHorizontalInner: rangeMap,
  rangeMapHorizontalOuter: rangeMap,
  rangeMapVerticalDown: rangeMap,
  rangeMapVerticalUp: rangeMap,
});

export function readVrm1(json: GltfJson, nodes: RigNode[], warnings: Warning[]): VrmModel {
  const root = parsePart(z.looseObject({ humanoid }), json.extensions?.VRMC_vrm, 'VRMC_vrm');
  const part = <T extends z.ZodType>(schema: T, key: string): z.output<T> =>
    parseOptional(schema, root[key], `VRMC_vrm.${key}`, warnings);
  return {
    roles: readRoles(json, root.humanoid, warnings),
    expressions: readExpressions(part(expressions, 'expressions')),
    vrm: {
      version: 1,
      lookAt: readLookAt(part(lookAt, 'lookAt')),
      constraints: readConstraints(json, nodes, warnings),
      ...readSprings(json, warnings),
    },
    credits: readCredits(part(meta, 'meta')),
  };
}

function readCredits(from: z.output<typeof meta>): Credits {
  const { copyrightInformation, licenseUrl, otherLicenseUrl, thirdPartyLicenses } = from;
  return {
    title: from.name || undefined,
    authors: from.authors,
    terms: joinTerms([copyrightInformation, licenseUrl, otherLicenseUrl, thirdPartyLicenses]),
  };
}

function readExpressions({ preset, custom }: z.output<typeof expressions>): BoundExpression[] {
  return [...preset, ...custom].map(
    ([name, { morphTargetBinds, materialColorBinds, textureTransformBinds, ...rest }]) => ({
      name,
      settings: {
        ...rest,
        changesMaterials: materialColorBinds.length + textureTransformBinds.length > 0,
      },
      binds: morphTargetBinds,
    }),
  );
}

function readLookAt(from: z.output<typeof lookAt>): LookAt {
  const range = (map: z.output<typeof rangeMap>): RangeMap => ({
    inputDegrees: map?.inputMaxValue ?? 90,
    output: map?.outputScale ?? (from.type === 'bone' ? 10 : 1),
  });
  return {
    type: from.type,
    inner: range(from.rangeMapHorizontalInner),
    outer: range(from.rangeMapHorizontalOuter),
    down: range(from.rangeMapVerticalDown),
    up: range(from.rangeMapVerticalUp),
  };
}
