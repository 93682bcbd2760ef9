import { field } from './binary';
import { UV_SET } from './geometry';
import { type ObjectGraph, properties, property } from './graph';
import type { FbxMaterial, FbxTexture } from './scene';

/** Returns a function that gives a material's id. It adds each material, and each image, once. */
export function createMaterialAdder(graph: ObjectGraph): (material: FbxMaterial) => bigint {
  const ids = new Map<FbxMaterial | FbxTexture['image'], bigint>();

  function addTexture({ image, clamps }: FbxTexture): bigint {
    const { name, bytes, mimeType } = image;
    const path = `${name}.${mimeType === 'image/png' ? 'png' : 'jpg'}`;
    const video =
      ids.get(image) ??
      graph.add('Video', 'Clip', name, [
        field('Type', 'Clip'),
        properties(field('P', 'Path', 'KString', 'XRefUrl', '', path)),
        field('UseMipMap', 0),
        field('Filename', path),
        field('RelativeFilename', path),
        field('Content', bytes),
      ]);
    ids.set(image, video);
    const texture = graph.add('Texture', '', name, [
      field('Type', 'TextureVideoClip'),
      field('Version', 202),
      field('TextureName', `${name}\0\x01Texture`),
      properties(
        property.string('UVSet', UV_SET),
        property.choice('WrapModeU', Number(clamps[0])),
        property.choice('WrapModeV', Number(clamps[1])),
        property.flag('UseMaterial', true),
      ),
      field('Media', `${name}\0\x01Video`),
      field('FileName', path),
      field('RelativeFilename', path),
    ]);
    graph.connect(video, texture);
    return texture;
  }

  function addMaterial({ name, color, emissive, usesAlpha, textures }: FbxMaterial): bigint {
    const [red, green, blue, opacity] = color;
    const id = graph.add('Material', '', name, [
      field('Version', 102),
      field('ShadingModel', 'phong'),
      field('MultiLayer', 0),
      properties(
        property.animatable('DiffuseColor', 'Color', red, green, blue),
        property.animatable('DiffuseFactor', 'Number', 1),
        property.animatable('AmbientColor', 'Color', 0, 0, 0),
        property.animatable('EmissiveColor', 'Color', ...emissive),
        property.animatable('EmissiveFactor', 'Number', 1),
        property.animatable('SpecularColor', 'Color', 0, 0, 0),
        property.animatable('SpecularFactor', 'Number', 0),
        property.animatable('ShininessExponent', 'Number', 2),
        property.double('Shininess', 2),
        property.animatable('ReflectionFactor', 'Number', 0),
        // Programs disagree on which of these three they read.
        property.animatable('TransparentColor', 'Color', 1, 1, 1),
        property.animatable('TransparencyFactor', 'Number', 1 - opacity),
        property.double('Opacity', opacity),
      ),
    ]);
    const inputs = {
      DiffuseColor: textures.color,
      TransparentColor: usesAlpha ? textures.color : undefined,
      NormalMap: textures.normal,
      EmissiveColor: textures.emissive,
    };
    for (const [input, texture] of Object.entries(inputs))
      if (texture) graph.connect(addTexture(texture), id, input);
    return id;
  }

  return (material) => {
    const id = ids.get(material) ?? addMaterial(material);
    ids.set(material, id);
    return id;
  };
}
