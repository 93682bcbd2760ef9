import { baseName } from '../../base/paths';
import { text } from '../../base/text';
import { rememberContacts } from '../../bind/feet/contacts';
import type { Binding } from '../../bind/options';
import type { Surface } from '../../formats/surface';
import { type BindRequest, type FileRequest, requestKey } from '../../runtime/request';
import type { FileSummary } from '../../runtime/summary';
import type { WorkerRequest } from './results';

export function summaryRequest({ path, settings }: FileRequest): WorkerRequest<FileSummary> {
  // Only bindings depend on these two settings, and a new summary would rebuild the model.
  const request = { path, settings: { ...settings, armSpacing: undefined, faces: undefined } };
  return {
    key: requestKey(request),
    slot: `summary ${request.path}`,
    paths: [request.path],
    label: text`Reading ${baseName(request.path)}…`,
    fetch: (engine) => engine.summary(request),
  };
}

export function surfaceRequest(path: string): WorkerRequest<Surface | undefined> {
  return {
    key: `surface ${path}`,
    slot: `surface ${path}`,
    paths: [path],
    label: text`Reading ${baseName(path)}…`,
    fetch: (engine) => engine.surface(path),
  };
}

export function bindingRequest(request: BindRequest): WorkerRequest<Binding> {
  const paths = [request.model.path, request.motion.path];
  return {
    key: requestKey(request),
    slot: JSON.stringify([...paths, request.clip]),
    paths,
    label: text`Fitting ${request.clip ?? baseName(request.motion.path)} to the character…`,
    async fetch(engine) {
      const { contacts, ...binding } = await engine.binding(request);
      rememberContacts(binding.clip, contacts);
      return binding;
    },
  };
}
