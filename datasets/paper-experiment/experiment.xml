<?xml version="1.0" encoding="utf-8"?>

<!DOCTYPE object
[
   <!ELEMENT object (#PCDATA|object)*>
   <!ATTLIST object name      CDATA #REQUIRED>
   <!ATTLIST object class     CDATA #REQUIRED>
   <!ATTLIST object primitive CDATA "no">
   <!ATTLIST object array     CDATA "no">   <!-- the dimensions of the array; no=0, yes=1 -->
   <!ATTLIST object null      CDATA "no">
   <!ATTLIST object version   CDATA "3.8.8-SNAPSHOT">
]
>

<object class="weka.experiment.Experiment" name="__root__" version="3.8.8-SNAPSHOT">
   <object array="yes" class="weka.classifiers.Classifier" name="propertyArray">
      <object class="weka.classifiers.trees.J48" name="0">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-C</object>
            <object class="java.lang.String" name="1">0.25</object>
            <object class="java.lang.String" name="2">-M</object>
            <object class="java.lang.String" name="3">2</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="1">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.02</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.trees.J48</object>
            <object class="java.lang.String" name="15">--</object>
            <object class="java.lang.String" name="16">-C</object>
            <object class="java.lang.String" name="17">0.25</object>
            <object class="java.lang.String" name="18">-M</object>
            <object class="java.lang.String" name="19">2</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="2">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.05</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.trees.J48</object>
            <object class="java.lang.String" name="15">--</object>
            <object class="java.lang.String" name="16">-C</object>
            <object class="java.lang.String" name="17">0.25</object>
            <object class="java.lang.String" name="18">-M</object>
            <object class="java.lang.String" name="19">2</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="3">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.2</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.trees.J48</object>
            <object class="java.lang.String" name="15">--</object>
            <object class="java.lang.String" name="16">-C</object>
            <object class="java.lang.String" name="17">0.25</object>
            <object class="java.lang.String" name="18">-M</object>
            <object class="java.lang.String" name="19">2</object>
         </object>
      </object>
      <object class="weka.classifiers.rules.PART" name="4">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-C</object>
            <object class="java.lang.String" name="1">0.25</object>
            <object class="java.lang.String" name="2">-M</object>
            <object class="java.lang.String" name="3">2</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="5">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.02</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.rules.PART</object>
            <object class="java.lang.String" name="15">--</object>
            <object class="java.lang.String" name="16">-C</object>
            <object class="java.lang.String" name="17">0.25</object>
            <object class="java.lang.String" name="18">-M</object>
            <object class="java.lang.String" name="19">2</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="6">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.05</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.rules.PART</object>
            <object class="java.lang.String" name="15">--</object>
            <object class="java.lang.String" name="16">-C</object>
            <object class="java.lang.String" name="17">0.25</object>
            <object class="java.lang.String" name="18">-M</object>
            <object class="java.lang.String" name="19">2</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="7">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.2</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.rules.PART</object>
            <object class="java.lang.String" name="15">--</object>
            <object class="java.lang.String" name="16">-C</object>
            <object class="java.lang.String" name="17">0.25</object>
            <object class="java.lang.String" name="18">-M</object>
            <object class="java.lang.String" name="19">2</object>
         </object>
      </object>
      <object class="weka.classifiers.functions.SMO" name="8">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-C</object>
            <object class="java.lang.String" name="1">1.0</object>
            <object class="java.lang.String" name="2">-L</object>
            <object class="java.lang.String" name="3">0.001</object>
            <object class="java.lang.String" name="4">-P</object>
            <object class="java.lang.String" name="5">1.0E-12</object>
            <object class="java.lang.String" name="6">-N</object>
            <object class="java.lang.String" name="7">0</object>
            <object class="java.lang.String" name="8">-V</object>
            <object class="java.lang.String" name="9">-1</object>
            <object class="java.lang.String" name="10">-W</object>
            <object class="java.lang.String" name="11">1</object>
            <object class="java.lang.String" name="12">-K</object>
            <object class="java.lang.String" name="13">weka.classifiers.functions.supportVector.PolyKernel -E 1.0 -C 250007</object>
            <object class="java.lang.String" name="14">-calibrator</object>
            <object class="java.lang.String" name="15">weka.classifiers.functions.Logistic -R 1.0E-8 -M -1 -num-decimal-places 4</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="9">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.02</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.functions.SMO</object>
            <object class="java.lang.String" name="15">--</object>
            <object class="java.lang.String" name="16">-C</object>
            <object class="java.lang.String" name="17">1.0</object>
            <object class="java.lang.String" name="18">-L</object>
            <object class="java.lang.String" name="19">0.001</object>
            <object class="java.lang.String" name="20">-P</object>
            <object class="java.lang.String" name="21">1.0E-12</object>
            <object class="java.lang.String" name="22">-N</object>
            <object class="java.lang.String" name="23">0</object>
            <object class="java.lang.String" name="24">-V</object>
            <object class="java.lang.String" name="25">-1</object>
            <object class="java.lang.String" name="26">-W</object>
            <object class="java.lang.String" name="27">1</object>
            <object class="java.lang.String" name="28">-K</object>
            <object class="java.lang.String" name="29">weka.classifiers.functions.supportVector.PolyKernel -E 1.0 -C 250007</object>
            <object class="java.lang.String" name="30">-calibrator</object>
            <object class="java.lang.String" name="31">weka.classifiers.functions.Logistic -R 1.0E-8 -M -1 -num-decimal-places 4</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="10">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.1</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.functions.SMO</object>
            <object class="java.lang.String" name="15">--</object>
            <object class="java.lang.String" name="16">-C</object>
            <object class="java.lang.String" name="17">1.0</object>
            <object class="java.lang.String" name="18">-L</object>
            <object class="java.lang.String" name="19">0.001</object>
            <object class="java.lang.String" name="20">-P</object>
            <object class="java.lang.String" name="21">1.0E-12</object>
            <object class="java.lang.String" name="22">-N</object>
            <object class="java.lang.String" name="23">0</object>
            <object class="java.lang.String" name="24">-V</object>
            <object class="java.lang.String" name="25">-1</object>
            <object class="java.lang.String" name="26">-W</object>
            <object class="java.lang.String" name="27">1</object>
            <object class="java.lang.String" name="28">-K</object>
            <object class="java.lang.String" name="29">weka.classifiers.functions.supportVector.PolyKernel -E 1.0 -C 250007</object>
            <object class="java.lang.String" name="30">-calibrator</object>
            <object class="java.lang.String" name="31">weka.classifiers.functions.Logistic -R 1.0E-8 -M -1 -num-decimal-places 4</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="11">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.2</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.functions.SMO</object>
            <object class="java.lang.String" name="15">--</object>
            <object class="java.lang.String" name="16">-C</object>
            <object class="java.lang.String" name="17">1.0</object>
            <object class="java.lang.String" name="18">-L</object>
            <object class="java.lang.String" name="19">0.001</object>
            <object class="java.lang.String" name="20">-P</object>
            <object class="java.lang.String" name="21">1.0E-12</object>
            <object class="java.lang.String" name="22">-N</object>
            <object class="java.lang.String" name="23">0</object>
            <object class="java.lang.String" name="24">-V</object>
            <object class="java.lang.String" name="25">-1</object>
            <object class="java.lang.String" name="26">-W</object>
            <object class="java.lang.String" name="27">1</object>
            <object class="java.lang.String" name="28">-K</object>
            <object class="java.lang.String" name="29">weka.classifiers.functions.supportVector.PolyKernel -E 1.0 -C 250007</object>
            <object class="java.lang.String" name="30">-calibrator</object>
            <object class="java.lang.String" name="31">weka.classifiers.functions.Logistic -R 1.0E-8 -M -1 -num-decimal-places 4</object>
         </object>
      </object>
      <object class="weka.classifiers.bayes.NaiveBayes" name="12">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options"/>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="13">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.02</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.bayes.NaiveBayes</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="14">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.1</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.bayes.NaiveBayes</object>
         </object>
      </object>
      <object class="weka.classifiers.meta.LazyMeta" name="15">
         <object class="boolean" name="debug" primitive="yes">false</object>
         <object array="yes" class="java.lang.String" name="options">
            <object class="java.lang.String" name="0">-R</object>
            <object class="java.lang.String" name="1">0.2</object>
            <object class="java.lang.String" name="2">-K</object>
            <object class="java.lang.String" name="3">0</object>
            <object class="java.lang.String" name="4">-kernel</object>
            <object class="java.lang.String" name="5">inverse</object>
            <object class="java.lang.String" name="6">-distance</object>
            <object class="java.lang.String" name="7">euclidean</object>
            <object class="java.lang.String" name="8">-no-normalize</object>
            <object class="java.lang.String" name="9">-num-slots</object>
            <object class="java.lang.String" name="10">0</object>
            <object class="java.lang.String" name="11">-S</object>
            <object class="java.lang.String" name="12">1</object>
            <object class="java.lang.String" name="13">-W</object>
            <object class="java.lang.String" name="14">weka.classifiers.bayes.NaiveBayes</object>
         </object>
      </object>
   </object>
   <object class="javax.swing.DefaultListModel" name="datasets">
      <object class="java.io.File" name="0">datasets/paper-experiment/bupa.arff</object>
      <object class="java.io.File" name="1">datasets/paper-experiment/diabetes.arff</object>
      <object class="java.io.File" name="2">datasets/paper-experiment/glass.arff</object>
      <object class="java.io.File" name="3">datasets/paper-experiment/vehicle.arff</object>
      <object class="java.io.File" name="4">datasets/paper-experiment/balance.arff</object>
   </object>
   <object class="int" name="runUpper" primitive="yes">10</object>
   <object class="weka.experiment.CrossValidationResultProducer" name="resultProducer">
      <object array="yes" class="java.lang.String" name="options">
         <object class="java.lang.String" name="0">-X</object>
         <object class="java.lang.String" name="1">10</object>
         <object class="java.lang.String" name="2">-O</object>
         <object class="java.lang.String" name="3">splitEvalutorOut.zip</object>
         <object class="java.lang.String" name="4">-W</object>
         <object class="java.lang.String" name="5">weka.experiment.ClassifierSplitEvaluator</object>
         <object class="java.lang.String" name="6">--</object>
         <object class="java.lang.String" name="7">-W</object>
         <object class="java.lang.String" name="8">weka.classifiers.rules.ZeroR</object>
         <object class="java.lang.String" name="9">-I</object>
         <object class="java.lang.String" name="10">0</object>
         <object class="java.lang.String" name="11">-C</object>
         <object class="java.lang.String" name="12">1</object>
         <object class="java.lang.String" name="13">--</object>
      </object>
   </object>
   <object class="boolean" name="usePropertyIterator" primitive="yes">true</object>
   <object array="yes" class="weka.experiment.PropertyNode" name="propertyPath">
      <object array="no" class="weka.experiment.PropertyNode" name="0" primitive="no">
         <object class="weka.experiment.ClassifierSplitEvaluator" name="value">
            <object array="yes" class="java.lang.String" name="options">
               <object class="java.lang.String" name="0">-W</object>
               <object class="java.lang.String" name="1">weka.classifiers.rules.ZeroR</object>
               <object class="java.lang.String" name="2">-I</object>
               <object class="java.lang.String" name="3">0</object>
               <object class="java.lang.String" name="4">-C</object>
               <object class="java.lang.String" name="5">1</object>
               <object class="java.lang.String" name="6">--</object>
            </object>
         </object>
         <object class="java.lang.String" name="parentClass">weka.experiment.CrossValidationResultProducer</object>
         <object class="java.lang.String" name="property">splitEvaluator</object>
      </object>
      <object array="no" class="weka.experiment.PropertyNode" name="1" primitive="no">
         <object class="weka.classifiers.rules.ZeroR" name="value">
            <object class="boolean" name="debug" primitive="yes">false</object>
            <object array="yes" class="java.lang.String" name="options"/>
         </object>
         <object class="java.lang.String" name="parentClass">weka.experiment.ClassifierSplitEvaluator</object>
         <object class="java.lang.String" name="property">classifier</object>
      </object>
   </object>
   <object class="java.lang.String" name="notes">The table of Galvan, Valls, Lecomte and Isasi. Start WEKA in the project&apos;s root, as ./dev explorer does. Each learner runs eagerly and at every radius that the paper uses for it; figures.tsv says which radius belongs to which set.</object>
   <object class="weka.experiment.InstancesResultListener" name="resultListener">
      <object array="yes" class="java.lang.String" name="options">
         <object class="java.lang.String" name="0">-O</object>
         <object class="java.lang.String" name="1">paper-results.arff</object>
      </object>
      <object class="java.io.File" name="outputFile">paper-results.arff</object>
   </object>
   <object class="boolean" name="advanceDataSetFirst" primitive="yes">true</object>
   <object class="int" name="runLower" primitive="yes">1</object>
</object>
