/** Pieces of COLLADA documents. */

export function collada(nodes: string, libraries = '', header = ''): Uint8Array {
  return new TextEncoder().encode(`<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset>${header}</asset>
${libraries}
<library_visual_scenes><visual_scene id="scene">${nodes}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>`);
}

export function source(id: string, values: number[] | string[], stride = 1): string {
  const tag = typeof values[0] === 'string' ? 'Name_array' : 'float_array';
  return `<source id="${id}">
<${tag} id="${id}-array" count="${values.length}">${values.join(' ')}</${tag}>
<technique_common>
<accessor source="#${id}-array" count="${values.length / stride}" stride="${stride}"/>
</technique_common></source>`;
}

export function input(semantic: string, id: string, offset = 0): string {
  return `<input semantic="${semantic}" source="#${id}" offset="${offset}"/>`;
}

/** `sources` is by semantic, such as INPUT and OUTPUT. */
export function animation(
  id: string,
  target: string,
  sources: Record<string, number[] | string[]>,
): string {
  const entries = Object.entries(sources);
  return `<animation id="${id}">
${entries.map(([semantic, values]) => source(id + semantic, values)).join('')}
<sampler id="${id}-sampler">${entries.map(([s]) => input(s, id + s)).join('')}</sampler>
<channel source="#${id}-sampler" target="${target}"/></animation>`;
}

/** `faces` may refer to the points as `${id}-vertices`. */
export function geometry(id: string, points: number[], faces = ''): string {
  return `<geometry id="${id}"><mesh>${source(`${id}-points`, points, 3)}
<vertices id="${id}-vertices">${input('POSITION', `${id}-points`)}</vertices>
${faces}</mesh></geometry>`;
}

export function library(kind: string, ...entries: string[]): string {
  return `<library_${kind}>${entries.join('')}</library_${kind}>`;
}
