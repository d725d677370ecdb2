// The symbols as a tree of units and modules, and the view that walks it.

const newBranch = (name, parent) =>
	({name, parent, frontend: 0, backend: 0, total: 0, symbols: 0, children: new Map(), leaves: []});
const costTree = newBranch('All crates', null);

function branchOf(path) {
	return path.reduce((node, name) => {
		if (!node.children.has(name)) node.children.set(name, newBranch(name, node));
		return node.children.get(name);
	}, costTree);
}

// Reads what lib/export/packed.h describes into the tree, and returns its leaves.
function unpackSymbols({texts, groups}) {
	const leaves = [];
	for (const group of groups.filter(numbers => numbers.length > 3)) {
		const [unit, module, file] = group.slice(0, 3).map(number => texts[number]);
		const parent = branchOf([unit, ...module.split('::').filter(Boolean)]);
		for (let i = 3; i < group.length; i += 4) {
			const [head, tail] = [group[i], group[i + 1]];
			const [frontend, backend] = [group[i + 2] / 1000, group[i + 3] / 1000];
			const name = head < 0 ? `(${counted(tail, 'small symbol')})` : texts[head] + (typeof tail === 'string' ? tail : texts[tail]);
			const symbols = head < 0 ? tail : 1;
			const leaf = {name, parent, unit, module, file, frontend, backend, total: frontend + backend, symbols};
			parent.leaves.push(leaf);
			leaves.push(leaf);
			for (let node = parent; node; node = node.parent) {
				node.frontend += frontend;
				node.backend += backend;
				node.total += leaf.total;
				node.symbols += symbols;
			}
		}
	}
	return leaves;
}

const partsOf = node => (node.parts ??= [...node.children.values(), ...node.leaves].sort((a, b) => b.total - a.total));
const halvesOf = node => [['frontend', node.frontend], ['backend', node.backend]];

function describeNode(node) {
	return [
		node.name,
		`${duration(node.total)}: frontend ${duration(node.frontend)}, backend ${duration(node.backend)}`,
		node.children ? counted(node.symbols, 'symbol') : node.file,
	];
}

// The parts of `node`, which starts at the share `left` of `whole`, and theirs in the rows below.
function icicleBoxes(node, whole, left, row) {
	const boxes = [];
	const right = left + node.total / whole;
	const place = share => `left:${100 * left}%;width:${100 * share}%;top:${29 * row}px;`;
	for (const part of partsOf(node)) {
		const share = part.total / whole;
		if (!(share > 0.002)) break;
		const style = `${place(share)}--split:${(100 * part.frontend) / part.total}%`;
		const onclick = () => openNode(part.children ? part : node);
		boxes.push({row, element: html('button', {style, onclick, tabindex: -1, ...withTip(() => describeNode(part))},
			share > 0.025 && part.name)});
		if (part.children && row < 4) boxes.push(...icicleBoxes(part, whole, left, row + 1));
		left += share;
	}
	if (boxes.length && right - left > 0.002)
		boxes.push({row, element: html('span', {class: 'rest', style: place(right - left),
			...withTip(() => ['Smaller parts', duration((right - left) * whole)])})});
	return boxes;
}

function crumbsOf(node) {
	const crumbs = [html('b', {}, node.name), ` \u00b7 ${duration(node.total)} in ${counted(node.symbols, 'symbol')}`];
	for (let above = node.parent; above; above = above.parent) {
		const target = above;
		crumbs.unshift(html('button', {onclick: () => openNode(target)}, above.name), ' \u203a ');
	}
	return crumbs;
}

function openNode(node) {
	hideTip();
	find('#instances').replaceChildren();
	find('#crumbs').replaceChildren(...crumbsOf(node));
	const boxes = icicleBoxes(node, node.total, 0, 0);
	find('#icicle').replaceChildren(...boxes.map(box => box.element));
	find('#icicle').style.height = `${29 * largest(boxes, box => box.row + 1)}px`;
	const opener = part => (part.children ? html('button', {onclick: () => openNode(part)}, `${part.name} \u203a`) : instancesButton(part));
	new SortedTable(find('#children'), [
		{...textColumn('Name', 'name'), cell: opener},
		timeColumn('Total', 'total'),
		barColumn(halvesOf, partsOf(node)[0].total),
		{title: 'Share', value: part => part.total / node.total, format: percent},
		timeColumn('Frontend', 'frontend'),
		timeColumn('Backend', 'backend'),
		countColumn('Symbols', 'symbols'),
	], partsOf(node), 10);
}

function revealNode(node) {
	openNode(node);
	find('#drill').scrollIntoView();
}

function showDrill() {
	find('#drill').hidden = false;
	openNode(costTree.children.size === 1 ? partsOf(costTree)[0] : costTree);
}
