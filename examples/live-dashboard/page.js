// Whatever comes from a record is set as textContent, so it is never read as HTML.

const PRESETS = {
  'By country': `{
  "type": "group",
  "match": { "type": "purchase" },
  "group_by": { "field": "country" },
  "aggs": {
    "revenue": {
      "sum": { "field": "amount" }
    },
    "buyers": {
      "cardinality": { "field": "user.id" }
    }
  }
}`,
  'Per minute': `{
  "type": "group",
  "match": { "type": "purchase" },
  "group_by": {
    "field": "timestamp",
    "interval": "1m"
  }
}`,
  'Latest large': `{
  "type": "search",
  "range": { "amount": { "gte": 150 } },
  "sort": [{ "timestamp": "desc" }],
  "_source": [
    "timestamp", "product", "amount"
  ]
}`,
};
const MAX_BARS = 60;
const MAX_TABLE_ROWS = 200;
const MAX_COLUMNS = 12;
const RECONNECT_MS = 2000;
const TIME = /^\d{4}-(\d\d-\d\d)T(\d\d:\d\d(?::(?!00)\d\d)?)/;

const $ = (id) => document.getElementById(id);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function format(value) {
  if (typeof value === 'number') {
    const decimals = Number.isInteger(value) ? 0 : 2;
    return value.toLocaleString('en', {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
    });
  }
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

function showStatus(state, text) {
  $('status').dataset.state = state;
  $('status').textContent = text;
}

function showError(message) {
  Object.assign($('error'), { textContent: message, hidden: false });
  showStatus('stopped', 'Stopped');
}

function showTable(rows) {
  const shown = rows.slice(0, MAX_TABLE_ROWS);
  const columns = [...new Set(shown.flatMap(Object.keys))].slice(0, MAX_COLUMNS);
  const line = (tag, textOf) => {
    const row = element('tr');
    for (const column of columns) {
      const className = typeof shown[0][column] === 'number' ? 'number' : '';
      row.append(element(tag, { className, textContent: textOf(column) }));
    }
    return row;
  };
  $('table').replaceChildren(
    line('th', (column) => column),
    ...shown.map((row) => line('td', (column) => format(row[column]))),
  );
}

/** A bar for each row: its count or its first number, named by its first other column. */
function showChart(rows) {
  const columns = Object.keys(rows[0] ?? {});
  const measure = ['count', ...columns].find((column) => typeof rows[0]?.[column] === 'number');
  const label = columns.find((column) => column !== measure);
  const isTimeline = measure === 'count' && TIME.test(rows[0][label]);
  const limited = isTimeline ? rows.slice(-MAX_BARS) : rows.slice(0, MAX_BARS);
  const shown = measure && label ? limited : [];
  const chart = $('chart');
  $('figure').hidden = shown.length === 0;
  $('caption').textContent = `${measure} by ${label}`;
  chart.classList.toggle('dense', shown.length > 12);
  while (chart.children.length > shown.length) chart.lastChild.remove();
  const highest = Math.max(...shown.map((row) => Number(row[measure]) || 0));
  shown.forEach((row, index) => {
    const bar = chart.children[index] ?? chart.appendChild(element('div'));
    if (!bar.firstChild) bar.append(element('i'), element('span'));
    const name = format(row[label]);
    bar.title = `${name}: ${format(row[measure])}`;
    bar.firstChild.style.height = `${Math.max((85 * row[measure]) / highest, 0) || 0}%`;
    const [, date, time] = TIME.exec(name) ?? [];
    bar.lastChild.textContent = (time === '00:00' ? date : time) ?? name;
  });
}

/** Posts a query, and follows its socket until the signal aborts. */
async function watch(query, signal, onUpdate) {
  const response = await fetch('api/rest/query', {
    method: 'POST',
    body: JSON.stringify(query),
    signal,
  });
  if (!response.ok) throw new Error((await response.json()).error.message);
  const url = `${await response.text()}?envelope=true`;
  const connect = () => {
    if (signal.aborted) return;
    const socket = new WebSocket(url);
    const reconnect = () => {
      showStatus('waiting', 'Reconnecting');
      setTimeout(connect, RECONNECT_MS);
    };
    const onMessage = ({ data }) => {
      const update = JSON.parse(data);
      if (!update.error) return onUpdate(update);
      socket.removeEventListener('close', reconnect);
      showError(update.error.message);
    };
    socket.addEventListener('message', onMessage, { signal });
    socket.addEventListener('close', reconnect, { signal });
    signal.addEventListener('abort', () => socket.close());
  };
  connect();
}

let running = new AbortController();

async function run() {
  running.abort();
  const { signal } = (running = new AbortController());
  $('error').hidden = true;
  showStatus('waiting', 'Reading history');
  try {
    const query = JSON.parse($('query').value);
    await watch(query, signal, ({ result, caughtUp, progress }) => {
      if (caughtUp) showStatus('live', 'Live');
      else showStatus('waiting', `Reading history: ${Math.floor(progress * 100)}%`);
      const rows = [result]
        .flat()
        .map((row) => (row && typeof row === 'object' ? row : { value: row }));
      showTable(rows);
      showChart(Array.isArray(result) ? rows : []);
    });
    // The same conditions, counted.
    const listKeys = ['sort', 'limit', '_source', 'group_by', 'aggs'];
    const conditions = Object.entries(query).filter(([key]) => !listKeys.includes(key));
    await watch({ ...Object.fromEntries(conditions), type: 'count' }, signal, ({ result }) => {
      $('count').textContent = format(result.count);
    });
  } catch (error) {
    if (!signal.aborted) showError(error.message);
  }
}

for (const [name, query] of Object.entries(PRESETS)) {
  const onclick = () => ($('query').value = query);
  $('presets').append(element('button', { textContent: name, onclick }));
}
$('form').addEventListener('submit', (event) => {
  event.preventDefault();
  run();
});
$('query').addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) run();
});
$('presets').firstChild.click();
