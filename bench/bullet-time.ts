import { borrowBullet } from '../src/physics/bullet';

/** Times Bullet's steps in the instance that the next simulation will borrow. Call the result to stop. */
export async function timeSteps(): Promise<() => number> {
  const bullet = await borrowBullet();
  const { prototype } = bullet.ammo.btDiscreteDynamicsWorld;
  const { stepSimulation } = prototype;
  let milliseconds = 0;
  prototype.stepSimulation = function (...values) {
    const start = performance.now();
    const count = stepSimulation.apply(this, values);
    milliseconds += performance.now() - start;
    return count;
  };
  bullet.release();
  return () => {
    prototype.stepSimulation = stepSimulation;
    return milliseconds;
  };
}
