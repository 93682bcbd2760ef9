/** A test for names that hold every word of `query`, in any letter case and character width. */
export function matcher(query: string): (name: string) => boolean {
  const words = fold(query).split(/\s+/).filter(Boolean);
  return (name) => words.every((word) => fold(name).includes(word));
}

/** A name as searches compare it. */
export function fold(name: string): string {
  return name.normalize('NFKC').toLowerCase();
}
