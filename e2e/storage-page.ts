import { expect, type Locator, type Page } from '@playwright/test';

/** Everything in one store of the site's database. A file comes back as an empty object. */
export function readStore(page: Page, store: 'projects' | 'contents'): Promise<unknown[]> {
  return page.evaluate(
    (name) =>
      new Promise<unknown[]>((resolve) => {
        const opening = indexedDB.open('kasane');
        opening.onsuccess = () => {
          const request = opening.result.transaction(name).objectStore(name).getAll();
          request.onsuccess = () => resolve(JSON.parse(JSON.stringify(request.result)));
          opening.result.close();
        };
      }),
    store,
  );
}

/** Writes records straight to the database, to stand in for a bad disk or another release. */
export function writeProjects(page: Page, records: readonly object[]): Promise<void> {
  return page.evaluate(
    (all) =>
      new Promise<void>((resolve) => {
        const opening = indexedDB.open('kasane');
        opening.onsuccess = () => {
          const transaction = opening.result.transaction('projects', 'readwrite');
          for (const record of all) transaction.objectStore('projects').put(record);
          transaction.oncomplete = () => resolve();
          opening.result.close();
        };
      }),
    records,
  );
}

export function expectSaved(page: Page): Promise<void> {
  return expect(page.getByText('Saved', { exact: true })).toBeVisible();
}

/** A project's row in the open list of recent ones. */
export function recentRow(page: Page, name: string): Locator {
  const rows = page.getByRole('dialog').getByRole('listitem');
  return rows.filter({ has: page.getByText(name, { exact: true }) });
}
