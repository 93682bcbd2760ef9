type Settings = Pick<Storage, 'getItem' | 'setItem'>;

/** Web Storage throws where it is blocked or full. A setting that is lost is not worth a message. */
function ignoringErrors(area: () => Storage): Settings {
  return {
    getItem(key) {
      try {
        return area().getItem(key);
      } catch {
        return null;
      }
    },
    setItem(key, value) {
      try {
        area().setItem(key, value);
      } catch {
        // The setting lasts until the page is closed.
      }
    },
  };
}

/** Small settings that every tab shares. */
export const settingsStorage = ignoringErrors(() => localStorage);

/** Small settings of this tab alone, which survive a reload. */
export const tabStorage = ignoringErrors(() => sessionStorage);
