//! Moving about: among the parts of a page, and from page to page.

use std::{mem, path::Path};

use ai_core::Form;
use ai_tools::edit::{Id, Place};
use assets::strings;

use super::{Direction, Editor, OpenFile, View};

impl Editor {
    pub(super) fn choose(&mut self, id: Id) {
        self.view.chosen = vec![id];
        self.close_search();
        self.settle_choice();
    }

    /// A part that is no sibling of the chosen ones takes their place.
    pub(super) fn choose_too(&mut self, id: Id) {
        let mut all = self.document().siblings(id);
        all.retain(|own| self.view.chosen.contains(own) != (*own == id));
        self.view.chosen = if all.is_empty() { vec![id] } else { all };
    }

    /// `id`, or else the nearest part round it that is drawn.
    pub fn drawn(&self, id: Id) -> Option<Id> {
        let mut outwards = self.document().has(id).then(|| self.document().ancestry(id))?;
        outwards.find(|&own| self.review.drawing.site(own).is_some())
    }

    fn parent(&self, id: Id) -> Option<Id> {
        self.drawn(self.document().ancestry(id).nth(1)?)
    }

    pub fn children(&self, id: Id) -> Vec<Id> {
        self.document().drawn_children(id, &self.review.drawing)
    }

    /// Has the choice be siblings that are drawn. With none left it is the root of the page.
    pub(super) fn settle_choice(&mut self) {
        let shown = |&id: &Id| {
            self.drawn(id).or(self.view.page.filter(|_| self.document().is_about_rules(id)))
        };
        let mut chosen: Vec<_> = self.view.chosen.iter().filter_map(shown).collect();
        chosen.dedup();
        let parent = chosen.first().and_then(|&first| self.parent(first));
        chosen.retain(|&id| self.parent(id) == parent);
        if let Some(page) = self.view.page.filter(|_| chosen.is_empty()) {
            let root = self.children(page).first().copied();
            chosen.push(root.filter(|_| self.document().form() == Form::Tree).unwrap_or(page));
        }
        self.view.chosen = chosen;
    }

    pub(super) fn go(&mut self, from: Id, direction: Direction) {
        let beside = |id| {
            let all = self.children(self.parent(id)?);
            direction.neighbour(&all, all.iter().position(|&own| own == id)).copied()
        };
        let next = match direction {
            Direction::Left => self.parent(from),
            Direction::Right => self.children(from).first().copied(),
            Direction::Up | Direction::Down => self.document().ancestry(from).find_map(beside),
        };
        self.choose(next.unwrap_or(from));
        self.unfold_to_the_chosen();
    }

    /// The sibling just above or below all of `parts`.
    pub fn beside(&self, parts: &[Id], direction: Direction) -> Option<Id> {
        let end = *if direction == Direction::Up { parts.first() } else { parts.last() }?;
        let all = self.document().siblings(end);
        direction.neighbour(&all, all.iter().position(|&own| own == end)).copied()
    }

    pub(super) fn extend(&mut self, part: Id, direction: Direction) {
        let next =
            self.beside(&self.view.chosen, direction).filter(|_| self.view.page != Some(part));
        next.into_iter().for_each(|id| self.choose_too(id));
    }

    /// Where a move by one step takes `parts`: past a sibling, out of their parent, or into a sibling.
    pub fn next_place(&self, parts: &[Id], direction: Direction) -> Option<Place> {
        let [above, below] = [Direction::Up, Direction::Down].map(|own| self.beside(parts, own));
        match direction {
            _ if parts.first() == self.view.page.as_ref() => None,
            Direction::Up => above.map(Place::Before),
            Direction::Down => below.map(Place::After),
            Direction::Left => {
                self.parent(parts[0]).filter(|&own| Some(own) != self.view.page).map(Place::After)
            }
            Direction::Right => above.or(below).map(Place::Into),
        }
    }

    pub(super) fn fold(&mut self, id: Id) {
        if !self.folds.remove(&(self.view.file, id)) && self.can_fold(id) {
            self.folds.insert((self.view.file, id));
        }
    }

    pub fn can_fold(&self, id: Id) -> bool {
        Some(id) != self.view.page && !self.children(id).is_empty()
    }

    pub(super) fn unfold_to_the_chosen(&mut self) {
        let document = &self.files[self.view.file].document;
        for id in self.part().into_iter().flat_map(|id| document.ancestry(id).skip(1)) {
            self.folds.remove(&(self.view.file, id));
        }
    }

    /// The IDs of all the brain's trees, those of the file on show first.
    pub fn trees(&self) -> Vec<String> {
        let mut all: Vec<_> = self.document().pages().into_iter().map(|page| page.1).collect();
        let others = self.review.trees.iter().map(|own| &own.0).filter(|id| !all.contains(id));
        all.extend(others.cloned().collect::<Vec<_>>());
        all.retain(|id| !id.is_empty());
        all
    }

    /// The ID of the tree on show.
    pub fn tree(&self) -> Option<String> {
        self.document()
            .pages()
            .into_iter()
            .find(|own| Some(own.0) == self.view.page)
            .map(|own| own.1)
    }

    pub(super) fn next_tree(&mut self) -> Result<(), String> {
        let (mut all, now) = (self.trees(), self.tree());
        all.sort();
        let next = all.iter().find(|&id| Some(id) > now.as_ref()).or(all.first());
        next.map_or(Ok(()), |id| self.show_tree(id))
    }

    pub(super) fn show_tree(&mut self, id: &str) -> Result<(), String> {
        let page_in = |file: &OpenFile| file.document.pages().into_iter().find(|own| own.1 == id);
        let mut file = self.view.file;
        let home = self.review.trees.iter().find(|own| own.0 == id).map(|own| own.1.clone());
        if let Some(path) = home.filter(|_| page_in(&self.files[file]).is_none()) {
            file = self.look_into(&path)?;
        }
        let (page, _) =
            page_in(&self.files[file]).ok_or(strings::NO_SUCH_TREE.fill(self.lang, id))?;
        self.show(View { file, page: Some(page), chosen: Vec::new() });
        Ok(())
    }

    /// Whether the part `id` runs a subtree or an inner brain.
    pub fn has_inside(&self, id: Id) -> bool {
        let document = self.document();
        document.subtree_of(id, &self.review.palette).is_some()
            || document.inner_brain_of(id).is_some()
    }

    pub(super) fn go_inside(&mut self, id: Id) -> Result<(), String> {
        if let Some(tree) = self.document().subtree_of(id, &self.review.palette) {
            return self.show_tree(&tree);
        }
        let path = self.document().inner_brain_of(id).ok_or(self.say(strings::NOTHING_INSIDE))?;
        let file = self.look_into(&path)?;
        self.show(View { file, ..View::default() });
        Ok(())
    }

    pub(super) fn go_back(&mut self) {
        if let Some(view) = self.trail.pop() {
            self.view = view;
            self.review_page();
        }
    }

    pub(super) fn show_problem(&mut self, number: usize) -> Result<(), String> {
        let number = number % self.review.remarks.len().max(1);
        let Some(remark) = self.review.remarks.get(number) else { return Ok(()) };
        let problem = remark.problem.clone();
        let file = self.look_into(problem.path())?;
        let part = self.files[file].part_with(&problem);
        let document = &self.files[file].document;
        let holds_it =
            |&page: &Id| part.is_some_and(|part| document.ancestry(part).any(|id| id == page));
        if let Some(page) = document.pages().into_iter().map(|own| own.0).find(holds_it) {
            self.show(View { file, page: Some(page), chosen: part.into_iter().collect() });
            self.unfold_to_the_chosen();
        }
        self.review.next_remark = number + 1;
        Ok(())
    }

    fn show(&mut self, view: View) {
        let earlier = mem::replace(&mut self.view, view);
        if (earlier.file, earlier.page) != (self.view.file, self.view.page)
            && earlier.page.is_some()
        {
            self.trail.push(earlier);
        }
        self.close_search();
        self.review_page();
    }

    /// The number of the file at `path`, which is opened if need be.
    pub(super) fn look_into(&mut self, path: &Path) -> Result<usize, String> {
        if let Some(number) = self.file_at(path) {
            return Ok(number);
        }
        let mut file = self.files[0].neighbour(path).map_err(|why| why.to_string())?;
        self.notice = file.restore(&self.drafts, self.lang).or(self.notice.take());
        self.files.push(file);
        self.review_all();
        Ok(self.files.len() - 1)
    }
}
