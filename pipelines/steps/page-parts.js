'use strict';
// What the sections of the page share. Names only ever enter the document as text nodes.

const data = JSON.parse(document.getElementById('data').textContent);
const find = selector => document.querySelector(selector);
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const largest = (items, value) => items.reduce((most, item) => Math.max(most, value(item)), 0);

// The rows of an embedded table as objects; none if the page lacks it.
function rowsOf(name) {
	const {columns, rows} = data[name] ?? {rows: []};
	return rows.map(row => Object.fromEntries(columns.map((column, i) => [column, row[i]])));
}

function fill(element, attributes, children) {
	for (const [name, value] of Object.entries(attributes)) {
		if (typeof value === 'function') element[name] = value;
		else if (value != null) element.setAttribute(name, value);
	}
	for (const child of children.flat()) if (child) element.append(child);
	return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
	fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

function duration(ms) {
	if (ms == null) return '';
	const [amount, unit] = Math.abs(ms) >= 999.5 ? [ms / 1000, 's'] : [ms, 'ms'];
	const size = Math.abs(amount);
	return `${amount.toFixed(!size || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2)} ${unit}`;
}

const percent = share => (Number.isFinite(share) ? `${(100 * share).toFixed(share < 0.095 ? 1 : 0)}%` : '');
const count = number => Number(number).toLocaleString('en');
const counted = (number, noun) => `${count(number)} ${noun}${Number(number) === 1 ? '' : 's'}`;

// Attributes that show the lines that `describe` returns beside the pointer.
function withTip(describe) {
	const tip = find('#tip');
	return {
		onpointermove(event) {
			tip.replaceChildren(...describe(event).filter(Boolean).map(line => html('div', {}, line)));
			tip.hidden = false;
			tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 24))}px`;
			tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 8)}px`;
		},
		onpointerleave: hideTip,
	};
}

function hideTip() {
	find('#tip').hidden = true;
}

// A bar of [class, time] parts, as wide as their share of `whole`.
function stackedBar(parts, whole) {
	const total = sum(parts, ([, time]) => time);
	return html('div', {class: 'stack', style: `width:${(100 * total) / whole || 0}%`},
		parts.map(([name, time]) => time > 0 && html('span', {class: name, style: `flex:${time / total}`})));
}

// A column has a title and a value. With `format` it is a number; `cell` draws it some other way.
// With `overlaps`, its rows share some time, and so have no sum.
const textColumn = (title, key) => ({title, value: row => row[key] ?? ''});
const timeColumn = (title, key) => ({title, value: row => row[key], format: duration});
const countColumn = (title, key) => ({title, value: row => Number(row[key]), format: count});
const barColumn = (parts, whole) => ({title: '', cell: row => stackedBar(parts(row), whole)});

// Sorts by a click on a heading, at first by the first number, and draws only as many rows as asked.
class SortedTable {
	constructor(host, columns, rows, pageSize) {
		Object.assign(this, {host, columns, rows: [...rows], pageSize, words: []});
		this.sortBy(columns.find(column => column.format));
	}

	sortBy(column) {
		this.descending = column === this.order ? !this.descending : Boolean(column.format);
		this.order = column;
		const sign = this.descending ? -1 : 1;
		this.rows = this.rows.map(row => [column.value(row) ?? -1, row])
			.sort(([a], [b]) => sign * ((a > b) - (a < b))).map(([, row]) => row);
		this.filter(this.words.join(' '));
	}

	filter(query) {
		this.words = query.toLowerCase().split(/\s+/).filter(Boolean);
		const texts = this.columns.filter(column => column.value && !column.format);
		this.matches = !this.words.length ? this.rows : this.rows.filter(row => {
			const text = texts.map(column => column.value(row)).join(' ').toLowerCase();
			return this.words.every(word => text.includes(word));
		});
		this.draw(this.pageSize);
	}

	heading(column) {
		const direction = this.descending ? 'descending' : 'ascending';
		return html('th', {class: column.format && 'number', 'aria-sort': column === this.order ? direction : null},
			column.value && html('button', {onclick: () => this.sortBy(column)}, column.title));
	}

	cell(row, column) {
		const style = column.format ? 'number' : !column.value ? 'bar' : column === this.columns[0] ? null : 'quiet';
		return html('td', {class: style}, column.cell?.(row) ?? (column.format ?? String)(column.value(row)));
	}

	draw(limit) {
		const shown = this.matches.slice(0, limit);
		const summed = this.columns.find(column => column.format);
		const total = summed.overlaps ? '' : `; ${duration(sum(this.matches, summed.value))} in all`;
		this.host.replaceChildren(
			html('table', {},
				html('thead', {}, html('tr', {}, this.columns.map(column => this.heading(column)))),
				html('tbody', {}, shown.map(row => html('tr', {}, this.columns.map(column => this.cell(row, column)))))),
			html('p', {class: 'quiet'},
				`${count(shown.length)} of ${counted(this.matches.length, 'row')}${total}`,
				shown.length < this.matches.length &&
					html('button', {class: 'more', onclick: () => this.draw(limit * 4)}, 'Show more')));
	}
}
