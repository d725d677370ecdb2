// The summary, the advice and the tables, and the start of the page. A section without data stays hidden.

function showSummary(build, units) {
	const phases = rowsOf('phases');
	const work = sum(phases, phase => phase.work_ms);
	const headline = build
		? `${build.command ?? 'The build'} took ${duration(build.wall_ms)}`
		: `The events of this profile take ${duration(work)}`;
	document.title = find('#headline').textContent = headline;
	find('#setting').textContent = !build ? 'Summed over threads, and slowed by the profiler.' : [
		build.rustc && `rustc ${build.rustc}`,
		build.profile && `${build.profile} profile`,
		build.jobs && `-j${build.jobs}`,
		counted(units.length, 'unit'),
		!data.advice && "for advice and symbols, run 'cratetime record'",
	].filter(Boolean).join(' \u00b7 ');

	const [usage] = rowsOf('usage');
	const [unlimited] = rowsOf('unlimited');
	const figures = [
		usage && [duration(work), 'of work, summed over cores'],
		usage && [Number(usage.parallelism).toFixed(2), `units at a time, ${usage.peak} at the peak`],
		unlimited && [duration(unlimited.wall_ms), 'with unlimited cores'],
		unlimited && [duration(unlimited.unpipelined_ms - unlimited.wall_ms), 'gained there by pipelining'],
	];
	fill(find('#figures'), {}, figures.map(figure =>
		figure && html('div', {}, html('dt', {}, figure[0]), html('dd', {}, figure[1]))));
	fill(find('#phases'), {}, [
		stackedBar(phases.map(phase => [phase.phase, phase.work_ms]), work),
		html('ul', {class: 'legend'}, phases.map(({phase, work_ms}) => html('li', {class: phase},
			phase, html('span', {class: 'quiet'}, `${duration(work_ms)}, ${percent(work_ms / work)}`)))),
	]);
}

function adviceCard(advice) {
	const range = advice.low_ms < advice.high_ms && `${duration(advice.low_ms)} to ${duration(advice.high_ms)}`;
	return html('li', {class: 'card'},
		html('div', {class: 'saving quiet'}, html('b', {}, `\u2212${duration(advice.saves_ms)}`),
			advice.share && html('div', {}, `${percent(Number(advice.share))} of the build`), range,
			html('div', {}, advice.basis)),
		html('div', {},
			html('h3', {}, advice.advice, html('span', {class: 'chip'}, advice.remedy)),
			html('p', {}, advice.evidence),
			html('code', {}, advice.command)));
}

function showAdvice() {
	const advice = rowsOf('advice').filter(row => Number(row.footnote) !== 1);
	const footnotes = rowsOf('advice').filter(row => Number(row.footnote) === 1);
	find('#advice').hidden = false;
	fill(find('#advice ol'), {}, advice.map(adviceCard));
	if (!advice.length)
		find('#advice p').textContent = 'Nothing is worth doing: no change would save more than the noise between builds.';
	else if (advice.length > 1 && advice.at(-1).together_ms != null)
		find('#advice p').append(` Together they save ${duration(advice.at(-1).together_ms)}.`);
	for (const note of footnotes)
		find('#advice').append(html('p', {class: 'quiet'},
			`Footnote: ${note.advice}. That saves ${duration(note.saves_ms)}. ${note.evidence}`));
}

function symbolColumns(symbols) {
	return [
		{...textColumn('Symbol', 'name'), cell: instancesButton},
		timeColumn('Total', 'total'),
		barColumn(halvesOf, largest(symbols, symbol => symbol.total)),
		timeColumn('Frontend', 'frontend'),
		timeColumn('Backend', 'backend'),
		{title: 'Where', value: symbol => `${symbol.unit} ${symbol.file} ${symbol.module}`,
			cell: symbol => html('button', {class: 'place', onclick: () => revealNode(symbol.parent)},
				`${symbol.unit} \u00b7 ${symbol.file || symbol.module}`)},
	];
}

function unitColumns(units) {
	const reveal = unit => {
		selectUnit(unit);
		find('#timeline').scrollIntoView();
	};
	return [
		{...textColumn('Unit', 'unit'), cell: unit => html('button', {onclick: () => reveal(unit)}, unit.unit)},
		timeColumn('Time', 'cost_ms'),
		barColumn(stepsOf, largest(units, unit => unit.cost_ms)),
		timeColumn('Frontend', 'frontend_ms'),
		timeColumn('Start', 'start_ms'),
		timeColumn('Slack', 'slack_ms'),
		textColumn('Version', 'version'),
		{title: 'Detail', value: unit => [unit.detail, unit.detail_reason].filter(Boolean).join(': ')},
		{title: 'Path', value: unit => (unit.critical === '1' ? 'critical' : '')},
	];
}

const genericColumns = generics => [
	textColumn('Generic', 'generic'),
	{...timeColumn('Backend', 'total_ms'), overlaps: true},
	barColumn(row => [['backend', row.total_ms]], largest(generics, row => row.total_ms)),
	countColumn('Instances', 'instances'),
	countColumn('Pulled in', 'pulled_in'),
	textColumn('Through', 'through'),
];

const moveColumns = () => [
	textColumn('Move', 'title'),
	timeColumn('Work', 'work_ms'),
	textColumn('Kind', 'kind'),
	textColumn('From', 'unit'),
	textColumn('To', 'part'),
];

const labelColumns = labels => [
	textColumn('Label', 'label'),
	timeColumn('Self time', 'self_ms'),
	barColumn(row => [[row.phase, row.self_ms]], largest(labels, row => row.self_ms)),
	countColumn('Events', 'count'),
	textColumn('Phase', 'phase'),
];

// `tabs` holds [title, rows, a function from the rows to their columns].
function showTables(tabs) {
	let table;
	const filter = find('#filter');
	const buttons = tabs.filter(([, rows]) => rows.length).map(([title, rows, columnsOf]) =>
		html('button', {onclick(event) {
			for (const button of buttons) button.setAttribute('aria-pressed', button === event.target);
			table = new SortedTable(find('#rows'), columnsOf(rows), rows, 20);
			table.filter(filter.value);
		}}, title));
	filter.oninput = () => table?.filter(filter.value);
	fill(find('#tabs'), {}, buttons);
	buttons[0]?.click();
}

function showPage() {
	const [build] = rowsOf('build');
	const units = rowsOf('units');
	const symbols = data.symbols ? unpackSymbols(data.symbols) : [];
	const owned = symbols.filter(symbol => symbol.name !== '(crate-wide work)');
	indexCalls();
	showSummary(build, units);
	if (units.length) showDearest(units, owned);
	if (data.advice) showAdvice();
	if (units.length) showTimeline(units, Number(build.jobs));
	if (symbols.length) showDrill();
	showTables([
		['Symbols', owned, symbolColumns],
		['Units', units, unitColumns],
		['Generics', rowsOf('generics'), genericColumns],
		['Moves of the split', rowsOf('moves'), moveColumns],
		['Compiler work', rowsOf('labels'), labelColumns],
	]);
	fill(find('nav'), {}, [...document.querySelectorAll('section:not([hidden])')].map(section =>
		html('a', {href: `#${section.id}`}, section.querySelector('h2').textContent)));
}

showPage();
