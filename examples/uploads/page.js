/* global document */
const find = (selector) => document.querySelector(selector);
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Values and headers come from the customer's file, so they only ever become text nodes. */
function fill(table, rows) {
  table.hidden = rows.length === 0;
  table.tBodies[0].replaceChildren();
  for (const cells of rows) {
    const row = table.tBodies[0].insertRow();
    for (const text of cells) row.insertCell().textContent = text ?? '';
  }
}

function show(status, { problems = [], fix } = {}) {
  find('#status').textContent = status;
  find('#fix').hidden = !fix;
  find('#fix a').href = fix ?? '';
  fill(
    find('#problems'),
    problems.map(({ where, header, value, problem, hint }) => [
      where,
      header,
      value,
      hint ? `${problem}. ${hint}` : problem,
    ]),
  );
}

async function showContacts() {
  const { tenant, count, contacts } = await (await fetch('contacts')).json();
  const shown = count > contacts.length ? `, of which these are the first ${contacts.length}` : '';
  find('#saved').textContent = `The tenant ${tenant} has ${counted(count, 'contact')}${shown}`;
  fill(find('#contacts'), contacts.map(Object.values));
}

async function upload(file) {
  if (!file) return;
  show(`Reading ${file.name}…`);
  try {
    const response = await fetch(`contacts?name=${encodeURIComponent(file.name)}`, {
      method: 'POST',
      body: file,
    });
    const answer = await response.json();
    await showContacts();
    if (!response.ok) return show(`${file.name}: nothing was saved. ${answer.error ?? ''}`, answer);
    const { written, rejected } = answer.rows;
    show(`${file.name}: ${counted(written, 'row')} saved, ${rejected || 'none'} to fix.`, answer);
  } catch {
    show(`${file.name}: the server did not answer. Try again.`);
  }
}

find('input').addEventListener('change', ({ target }) => {
  const [file] = target.files;
  // Otherwise choosing the same file again, once it is corrected, would do nothing.
  target.value = '';
  upload(file);
});
document.addEventListener('dragover', (event) => event.preventDefault());
document.addEventListener('drop', (event) => {
  event.preventDefault();
  upload(event.dataTransfer.files[0]);
});
await showContacts();
