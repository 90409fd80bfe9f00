//! Reading a brain, and the files that it names, through the asset server.

use std::{any::type_name, error::Error, fmt, marker::PhantomData, path::Path};

use ai_core::{
    AnyBrain, Format,
    limits::FILE_BYTES,
    text::{Problem, Source},
};
use bevy_asset::{
    AssetLoader, AssetPath, AsyncReadExt, LoadContext, ReadAssetBytesError,
    io::{AssetReaderError, Reader},
};
use bevy_reflect::TypePath;

use crate::{BrainAsset, Leaf};

/// The files that one brain may name. Each costs a reading of the whole brain, at worst.
const MOST_FILES: usize = 1024;

/// It claims no extension, and is chosen by the type of the handle. By extension alone, Bevy would
/// read a file with the conditions and actions of whichever plugin was added last.
pub(crate) struct BrainLoader<C, A> {
    formats: [Format; 2],
    leaves: PhantomData<fn() -> (C, A)>,
}

/// A file that a brain includes or runs.
#[derive(Debug)]
pub(crate) struct Dependency {
    pub path: AssetPath<'static>,
    pub is_absent: bool,
}

/// Why a brain was not loaded, and the files in which that might be mended.
#[derive(Debug)]
pub(crate) struct LoadError {
    problem: Problem,
    pub dependencies: Vec<Dependency>,
}

impl fmt::Display for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(out)
    }
}

impl Error for LoadError {}

impl<C: Leaf, A: Leaf> BrainLoader<C, A> {
    pub fn new(formats: [Format; 2]) -> Self {
        Self { formats, leaves: PhantomData }
    }

    /// The readers cannot wait for a file. So this reads with the files that it has, fetches those
    /// that were asked for, and reads again.
    async fn read(
        &self,
        reader: &mut dyn Reader,
        context: &mut LoadContext<'_>,
        asked: &mut Vec<Dependency>,
    ) -> Result<BrainAsset<C, A>, Problem> {
        let (path, mut bytes) = (context.path().path().to_owned(), Vec::new());
        let read = reader.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await;
        read.map_err(|error| unreadable(&path, error))?;
        let main = Source::decode(&path, &bytes)?;
        let (mut files, mut total) = (Vec::new(), bytes.len());
        loop {
            let source = main.clone().with_files(files.clone());
            let brain = AnyBrain::read(&source, &self.formats);
            let mut wanted = source.opened();
            wanted.retain(|file| asked.iter().all(|own| own.path.path() != file));
            if wanted.is_empty() {
                let name = path.with_extension("").to_string_lossy().replace('\\', "/");
                return Ok(BrainAsset::new(name, brain?));
            }
            for file in wanted {
                let text = fetch(&file, context, asked).await?;
                total += text.as_ref().map_or(0, String::len);
                if total > FILE_BYTES || asked.len() > MOST_FILES {
                    let most = format!("{MOST_FILES} files or {} MiB", FILE_BYTES >> 20);
                    return Err(Problem::in_file(path, format!("it names more than {most}")));
                }
                files.extend(text.map(|text| (file.to_string_lossy().into_owned(), text)));
            }
        }
    }
}

/// The text of `file`, or `None` if it is absent: the brain's reader knows which line names it.
async fn fetch(
    file: &Path,
    context: &mut LoadContext<'_>,
    asked: &mut Vec<Dependency>,
) -> Result<Option<String>, Problem> {
    let source = context.path().source().clone_owned();
    let path = AssetPath::from_path_buf(file.into()).with_source(source);
    if path.is_unapproved() {
        let why = format!("it names `{}`, which is outside the asset folder", file.display());
        return Err(Problem::in_file(context.path().path(), why));
    }
    let bytes = match context.read_asset_bytes(path.clone()).await {
        Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => None,
        read => Some(read.map_err(|error| unreadable(file, error))?),
    };
    asked.push(Dependency { path, is_absent: bytes.is_none() });
    bytes.map(|bytes| Ok(Source::decode(file, &bytes)?.text().into())).transpose()
}

fn unreadable(path: &Path, error: impl Error) -> Problem {
    Problem::in_file(path, format!("cannot read this file: {error}"))
}

impl<C: Leaf, A: Leaf> AssetLoader for BrainLoader<C, A> {
    type Asset = BrainAsset<C, A>;
    type Settings = ();
    type Error = LoadError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Self::Asset, LoadError> {
        let mut dependencies = Vec::new();
        let asset = self.read(reader, context, &mut dependencies).await;
        asset.map_err(|problem| LoadError { problem, dependencies })
    }
}

impl<C: Leaf, A: Leaf> TypePath for BrainLoader<C, A> {
    fn type_path() -> &'static str {
        type_name::<Self>()
    }

    fn short_type_path() -> &'static str {
        type_name::<Self>()
    }
}
