/** Characters that file systems refuse, or that change how a file manager shows a name. */
const NOT_IN_FILE_NAMES = /[\\/:*?"<>|\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;

export function toFileName(name: string): string {
  return name.replace(NOT_IN_FILE_NAMES, '_');
}

/** A name for an object in an FBX file, where a NUL or `::` would end it. It may be empty. */
export function toObjectName(name: string): string {
  return name.trim() && name.replace(/::+|[\p{Cc}\p{Cs}]/gu, '_');
}

/** Names that fold alike are one name to a file system or an engine. */
export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** Returns a function that makes each name unique, ignoring case, by adding a number. */
export function createNamer(separator = '-'): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    let free = name;
    for (let n = 2; taken.has(foldName(free)); n++) free = `${name}${separator}${n}`;
    taken.add(foldName(free));
    return free;
  };
}
