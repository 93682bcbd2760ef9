# Run by blender.ts, inside Blender: imports a GLB or a BVH, and writes for every frame and bone its
# place and its turn since rest, in the file's axes.
import builtins
import json
import sys

import bpy
import numpy
from mathutils import Matrix

source, frames, output = sys.argv[sys.argv.index("--") + 1 :]
scene = bpy.context.scene
scene.render.fps = 30

if source.endswith(".bvh"):
    from io_anim_bvh import import_bvh

    # Blender 3.4 opens the file in mode "rU", which Python 3.11 no longer has.
    import_bvh.open = lambda path, mode: builtins.open(path, encoding="utf-8")
    bpy.ops.import_anim.bvh(filepath=source, global_scale=0.01)
    first = 1
else:
    # Likewise, NumPy 1.24 dropped this name.
    numpy.bool = bool
    bpy.ops.import_scene.gltf(filepath=source, guess_original_bind_pose=False)
    first = 0

armature = next(each for each in scene.objects if each.type == "ARMATURE")
# Deforming the meshes would take most of the time.
for mesh in [each for each in scene.objects if each.type == "MESH"]:
    bpy.data.objects.remove(mesh)
y_up = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))


def describe(bone):
    posed = y_up @ armature.matrix_world @ bone.matrix
    rest = y_up @ armature.matrix_world @ bone.bone.matrix_local
    w, x, y, z = (posed @ rest.inverted()).to_quaternion()
    return [*posed.translation, x, y, z, w]


poses = []
for frame in range(int(frames)):
    scene.frame_set(first + frame)
    poses.append({bone.name: describe(bone) for bone in armature.pose.bones})
with open(output, "w", encoding="utf-8") as file:
    json.dump(poses, file)
