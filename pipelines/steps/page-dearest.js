// The top of the page: the dearest dependencies, crates and symbols, and what each of them pulls in.

const choiceName = row => [row.dependency ?? row.member, row.feature].filter(Boolean).join('/');

function showBrought(host, row, units) {
	const brought = new Set(row.brings.split(','));
	const table = html('div');
	host.replaceChildren(html('p', {}, html('b', {}, `Only ${choiceName(row)} brings in:`)), table);
	new SortedTable(table, unitColumns(units).slice(0, 4), units.filter(unit => brought.has(unit.unit)), 10);
}

const dependencyColumns = (host, units) => rows => [
	{title: 'Dependency or feature', value: choiceName,
		cell: row => html('button', {onclick: () => showBrought(host, row, units)}, `${choiceName(row)} \u203a`)},
	{...timeColumn('Work', 'work_ms'), overlaps: true},
	barColumn(row => [['other', row.work_ms]], largest(rows, row => row.work_ms)),
	timeColumn('Saves', 'saves_ms'),
	countColumn('Units', 'units'),
	textColumn('Member', 'member'),
	textColumn('Why', 'why'),
];

const keyOf = symbol => [symbol.unit, symbol.file, symbol.name].join('\t');
const callsBySymbol = new Map();
const callsOf = symbol => callsBySymbol.get(keyOf(symbol));

function indexCalls() {
	for (const call of rowsOf('calls')) callsBySymbol.set(keyOf(call), [...callsOf(call) ?? [], call]);
}

function showInstances(symbol) {
	const table = html('div');
	revealNode(symbol.parent);
	find('#instances').replaceChildren(html('p', {}, html('b', {}, `The code generated for ${symbol.name}:`)), table);
	new SortedTable(table, [
		{title: 'Call, with all that it instantiates', value: row => row.call ?? '(its own code)'},
		timeColumn('Backend', 'backend_ms'),
		textColumn('In', 'caller'),
	], callsOf(symbol), 10);
}

const instancesButton = symbol =>
	(callsOf(symbol) ? html('button', {onclick: () => showInstances(symbol)}, `${symbol.name} \u203a`) : null);

const dearestColumns = symbols => () => [
	{...textColumn('Symbol', 'name'),
		cell: row => callsOf(row) && instancesButton(symbols.find(symbol => keyOf(symbol) === keyOf(row)) ?? {})},
	timeColumn('Alone', 'alone_ms'),
	timeColumn('In symbols that only it calls', 'callees_ms'),
	timeColumn('With its part of what is shared', 'total_ms'),
	textColumn('Place', 'place'),
	textColumn('Unit', 'unit'),
];

function showDearest(units, symbols) {
	const [share] = rowsOf('share');
	const dependencies = rowsOf('deps').filter(row => row.feature || row.in_workspace !== '1');
	const [first, second, third] = document.querySelectorAll('#dearest .card');
	find('#dearest').hidden = false;
	find('#dearest p').textContent = share ? `The workspace is ${percent(Number(share.own_share))} of the work \
(${duration(share.own_ms)}), and its dependencies ${percent(Number(share.other_share))} (${duration(share.other_ms)}).` : '';
	const [table, brought] = [html('div'), html('div')];
	first.append(table, brought);
	for (const [card, host, rows, columnsOf] of [
		[first, table, dependencies, dependencyColumns(brought, units)],
		[second, second, units, all => unitColumns(all).slice(0, 4)],
		[third, third, rowsOf('dearest'), dearestColumns(symbols)],
	]) {
		card.hidden = !rows.length;
		if (rows.length) new SortedTable(host, columnsOf(rows), rows, 5);
	}
}
