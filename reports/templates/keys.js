// The keyboard. The focus is on the chosen row unless the reader has moved it.
const keyHelp = [[['j', 'k'], 'next, previous'], [['Enter'], 'read'], [['Esc'], 'back to the list'],
  [['/'], 'search'], [['c'], 'copy the report']];

function returnToList() {
  document.activeElement.blur();
  go({}, {focus: true, scroll: true});
}

function actionFor({key, target, repeat}) {
  if (key === 'Escape') return returnToList;
  if (target === byId('search')) return (key === 'Enter' || key === 'ArrowDown') && returnToList;
  // A key that is held down makes one step of the history.
  const step = (rows) => () => move(rows, {replace: repeat, scroll: true});
  const place = listedEntries().indexOf(chosenFinding()?.entry);
  const inList = byId('list').contains(target) &&
      {ArrowDown: step(1), ArrowUp: step(-1), Home: step(-place), End: step(listedEntries().length - 1 - place)};
  return {
    'j': step(1),
    'k': step(-1),
    '/': () => {
      byId('search').focus();
      byId('search').select();
    },
    'c': () => byId('details').querySelector('.primary')?.click(),
    ...inList,
  }[key];
}

function followKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}

