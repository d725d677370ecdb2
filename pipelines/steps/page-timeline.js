// The build over time, as recorded and after the plan. All charts share one scale and one zoom.

const timeline = {builds: [], from: 0, to: 1, whole: 1, selected: null};
const CHARACTER_WIDTH = 6.3;
const PATH_ROWS = 16;

// A unit's steps as [class, time], in the order in which they run.
function stepsOf(unit) {
	const time = unit.finish_ms - unit.start_ms;
	if (unit.kind === 'run') return [['scripts', time]];
	if (unit.frontend_ms == null || unit.rmeta_ms == null) return [['other', time]];
	const frontend = Math.min(unit.rmeta_ms - unit.start_ms, time);
	const link = Math.min(unit.link_ms ?? 0, time - frontend);
	return [['frontend', frontend], ['backend', time - frontend - link], ['link', link]];
}

// Gives each unit the first lane that is free, and links it to its neighbours in the graph.
function arrange(units, jobs) {
	for (const unit of units) Object.assign(unit, {needs: (unit.deps ?? []).map(i => units[i]), neededBy: []});
	for (const unit of units) for (const dep of unit.needs) dep.neededBy.push(unit);
	const ordered = [...units].sort((a, b) => a.start_ms - b.start_ms || a.finish_ms - b.finish_ms);
	const lanes = [];
	for (const unit of ordered) {
		const free = lanes.findIndex(end => end <= unit.start_ms);
		unit.lane = free < 0 ? lanes.length : free;
		lanes[unit.lane] = unit.finish_ms;
	}
	const moments = units.flatMap(unit => [[unit.start_ms, 1], [unit.finish_ms, -1]]).sort(([a], [b]) => a - b);
	let running = 0;
	const load = moments.map(([time, step]) => [time, (running += step)]);
	const wall = largest(units, unit => unit.finish_ms);
	return {units: ordered, lanes: lanes.length, load, wall, jobs: jobs || lanes.length};
}

function describeUnit(unit) {
	return [
		`${unit.unit} ${unit.version ?? ''}`,
		`${duration(unit.finish_ms - unit.start_ms)}, from ${duration(unit.start_ms)} to ${duration(unit.finish_ms)}`,
		stepsOf(unit).filter(([, time], _, steps) => steps.length > 1 && time > 0)
			.map(([name, time]) => `${name} ${duration(time)}`).join(', '),
		unit.critical === '1' ? 'On the critical path'
			: unit.graph !== 'blockers' && `Could end ${duration(unit.slack_ms)} later at no cost`,
	];
}

function selectUnit(unit) {
	timeline.selected = unit;
	const panel = find('#selection');
	panel.hidden = !unit;
	drawTimeline();
	if (!unit) return;
	const chips = (label, units) => units.length > 0 && html('p', {}, html('span', {class: 'quiet'}, label),
		[...units].sort((a, b) => b.finish_ms - a.finish_ms).slice(0, 40)
			.map(other => html('button', {class: 'chip', onclick: () => selectUnit(other)}, other.unit)),
		units.length > 40 && `and ${count(units.length - 40)} more`);
	const [name, ...facts] = describeUnit(unit);
	const inside = costTree.children.get(unit.unit);
	panel.replaceChildren(html('div', {}, html('h3', {}, name), facts.filter(Boolean).join('. ') + '.',
		chips('Needs', unit.needs), chips('Needed by', unit.neededBy),
		inside && html('p', {}, html('button', {class: 'chip', onclick: () => revealNode(inside)}, 'Look inside'))));
}

function zoom(from, to) {
	Object.assign(timeline, {from, to});
	find('#unzoom').hidden = to - from >= timeline.whole;
	drawTimeline();
}

// Maps times to pixels and back, for a chart of some width.
class Scale {
	constructor(width) {
		this.width = width;
		this.perPixel = (timeline.to - timeline.from) / width;
		const rough = this.perPixel * 110;
		const power = 10 ** Math.floor(Math.log10(rough));
		const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
		this.ticks = [];
		for (let i = Math.ceil(timeline.from / step); i * step < timeline.to; i++) this.ticks.push(i * step);
	}

	x(time) {
		return Math.max(-4, Math.min(this.width + 4, (time - timeline.from) / this.perPixel));
	}

	time(event) {
		const x = event.clientX - event.currentTarget.getBoundingClientRect().left;
		return timeline.from + Math.max(0, Math.min(this.width, x)) * this.perPixel;
	}

	// A strip of the chart, in which a drag zooms and a click beside the units drops the selection.
	strip(height, children) {
		const brush = svg('rect', {class: 'brush', height, width: 0});
		let anchor = null;
		const isDrag = event => anchor !== null && Math.abs(this.time(event) - anchor) > 5 * this.perPixel;
		return svg('svg', {
			width: this.width,
			height,
			onpointerdown: event => { anchor = this.time(event); },
			onpointermove: event => {
				if (!event.buttons || !isDrag(event)) return;
				event.currentTarget.setPointerCapture(event.pointerId);
				const ends = [this.x(anchor), this.x(this.time(event))];
				fill(brush, {x: Math.min(...ends), width: Math.abs(ends[0] - ends[1])}, []);
			},
			onpointerup: event => {
				const ends = [anchor, this.time(event)];
				if (isDrag(event)) zoom(Math.min(...ends), Math.max(...ends, Math.min(...ends) + 1));
				anchor = null;
			},
			onclick: event => event.target.closest('g') || selectUnit(null),
		}, this.ticks.map(time => svg('rect', {class: 'grid', x: this.x(time), width: 1, height})), children, brush);
	}
}

function fitted(text, width) {
	const room = Math.floor((width - 8) / CHARACTER_WIDTH);
	return text.length <= room ? text : room >= 5 ? `${text.slice(0, room - 1)}\u2026` : '';
}

// In a row of its own, a unit's name may stand beside its bar.
function unitLabel(unit, scale, hasOwnRow) {
	const [left, right] = [Math.max(scale.x(unit.start_ms), 0), scale.x(unit.finish_ms)];
	if (!hasOwnRow) return [{x: left + 4}, fitted(unit.unit.replace(/\/lib$/, ''), right - left)];
	const text = `${unit.unit}  \u00b7  ${duration(unit.finish_ms - unit.start_ms)}`;
	if (fitted(text, right - left) === text) return [{x: left + 4}, text];
	return scale.width - right > left ? [{x: right + 5}, text] : [{x: left - 5, 'text-anchor': 'end'}, text];
}

function unitShape(unit, scale, y, height, hasOwnRow) {
	const {selected} = timeline;
	const isFaded = selected && unit !== selected && !unit.needs.includes(selected) && !selected.needs.includes(unit);
	const box = (name, from, to) => svg('rect',
		{class: name, x: scale.x(from), y, width: Math.max(scale.x(to) - scale.x(from) - 0.5, 0.5), height});
	let time = unit.start_ms;
	const isWide = scale.x(unit.finish_ms) - scale.x(unit.start_ms) > 6;
	const [place, label] = unitLabel(unit, scale, hasOwnRow);
	return svg('g', {class: isFaded ? 'faded' : null, onclick: () => selectUnit(unit), ...withTip(() => describeUnit(unit))},
		stepsOf(unit).map(([name, length]) => length > 0 && box(name, time, (time += length))),
		isWide && unit.kind === 'lib' && unit.frontend_ms != null &&
			svg('rect', {class: 'rmeta', x: scale.x(unit.rmeta_ms) - 1, y: y + height * 0.8, width: 2, height: height * 0.2 + 2}),
		unit.critical === '1' && box('outline', unit.start_ms, unit.finish_ms),
		height >= 12 && label && svg('text', {...place, y: y + height / 2 + 4}, label));
}

function loadShapes(build, scale, height) {
	const y = running => height * (1 - Math.min(running / build.jobs, 1));
	const steps = build.load.map(([time, running]) => `H${scale.x(time).toFixed(1)}V${y(running).toFixed(1)}`);
	const describe = event => {
		const time = scale.time({clientX: event.clientX, currentTarget: event.currentTarget.parentNode});
		const running = build.load.findLast(([start]) => start <= time)?.[1] ?? 0;
		return [`At ${duration(time)}`, `${counted(running, 'unit')} running, ${Math.max(build.jobs - running, 0)} idle`];
	};
	return svg('g', withTip(describe),
		svg('rect', {class: 'idle', width: Math.max(scale.x(build.wall), 0), height}),
		svg('path', {class: 'busy', d: `M0 ${height}${steps.join('')}Z`}));
}

function buildChart(build, scale) {
	const visible = build.units.filter(unit => unit.finish_ms >= timeline.from && unit.start_ms <= timeline.to);
	const critical = visible.filter(unit => unit.critical === '1');
	const longest = new Set([...critical].sort((a, b) => b.cost_ms - a.cost_ms).slice(0, PATH_ROWS));
	const path = critical.filter(unit => longest.has(unit));
	const pathTitle = path.length < critical.length
		? `the ${PATH_ROWS} longest of ${counted(critical.length, 'unit')}. Zoom in for the others.`
		: `${counted(path.length, 'unit')}. No number of cores would shorten it, and a gap in it is a wait for one.`;
	const pitch = Math.max(5, Math.min(28, Math.floor(480 / build.lanes)));
	const gap = pitch > 12 ? 3 : 1;
	return html('div', {class: 'card'}, html('h3', {}, build.title), html('div', {class: 'chart'},
		scale.strip(18, scale.ticks.filter(time => scale.x(time) < scale.width - 40).map(time =>
			svg('text', {class: 'tick', x: scale.x(time) + 4, y: 11}, `${Number((time / 1000).toPrecision(8))} s`))),
		scale.strip(pitch * build.lanes,
			visible.map(unit => unitShape(unit, scale, unit.lane * pitch + 1, pitch - gap, false))),
		html('h4', {}, `Cores with a unit to run, of ${build.jobs}. LLVM's threads may use the idle ones.`),
		scale.strip(36, loadShapes(build, scale, 36)),
		html('h4', {}, `Critical path: ${pathTitle}`),
		html('div', {class: 'path'},
			scale.strip(20 * path.length, path.map((unit, row) => unitShape(unit, scale, row * 20 + 1, 16, true))))));
}

function drawTimeline() {
	const charts = find('#charts');
	const scale = new Scale(Math.max(charts.clientWidth - 42, 200));
	hideTip();
	charts.replaceChildren(...timeline.builds.map(build => buildChart(build, scale)));
}

function showTimeline(units, jobs) {
	timeline.builds = [arrange(units, jobs)];
	timeline.builds[0].title = `As recorded: ${duration(timeline.builds[0].wall)}`;
	for (const split of rowsOf('split')) {
		const title = `After the best split, with ${counted(split.new_crates, 'new crate')}: ` +
			`${duration(split.after_ms)} predicted, against ${duration(split.before_ms)} without`;
		timeline.builds.push({...arrange(rowsOf('plan'), jobs), title});
	}
	timeline.whole = Math.max(largest(timeline.builds, build => build.wall) * 1.003, 1);
	find('#timeline').hidden = false;
	find('#unzoom').onclick = () => zoom(0, timeline.whole);
	addEventListener('resize', drawTimeline);
	zoom(0, timeline.whole);
}
